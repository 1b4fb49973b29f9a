// The one owner of the browser's history. An entry is either an address, or a layer over one: a dialog, or the source
// on a phone. Back closes the top layer, and leaves the address as it is.

interface Layer {
  /** The state of the entry under the layer's own. */
  entryBelow: string;
  close: () => void;
}

const layers: Layer[] = [];
const navigationListeners: (() => void)[] = [];
const backListeners: (() => void)[] = [];
let address = location.href;
/** Going back takes time, so each change to the layers waits for the one before it. */
let lastChange = Promise.resolve();
let onArrival: (() => void) | undefined;

window.addEventListener("popstate", ({ state }) => {
  const depth = layers.findIndex(({ entryBelow }) => entryBelow === state);
  for (const layer of layers.splice(Math.max(depth, 0)).reverse()) layer.close();
  // The address may have been replaced while the layer was open.
  if (depth >= 0) history.replaceState(state, "", address);
  if (!onArrival) for (const listener of backListeners) listener();
  onArrival?.();
  onArrival = undefined;
  if (address === location.href) return;
  address = location.href;
  for (const listener of navigationListeners) listener();
});

/** Calls `listener` when the user has gone to another address of this page. */
export const onNavigate = (listener: () => void): void => void navigationListeners.push(listener);

/** Calls `listener` when the user has moved in the history, even if that only closed a layer. */
export const onBack = (listener: () => void): void => void backListeners.push(listener);

export function pushAddress(hash: string): void {
  for (const layer of layers.splice(0).reverse()) layer.close();
  history.pushState(null, "", hash);
  address = location.href;
}

export function replaceAddress(hash: string): void {
  history.replaceState(history.state, "", hash);
  address = location.href;
}

/** Makes Back call `close`. Returns the function to call when the layer has closed, for whatever reason. */
export function openLayer(close: () => void): () => Promise<void> {
  // A frame shares the history of the page around it, whose Back button is not ours to take.
  if (window !== window.top) return () => Promise.resolve();
  const layer = { entryBelow: `layer ${Math.random()}`, close };
  lastChange = lastChange.then(() => {
    history.replaceState(layer.entryBelow, "");
    history.pushState(null, "");
    layers.push(layer);
  });
  const leave = () =>
    new Promise<void>((resolve) => {
      const depth = layers.indexOf(layer);
      if (depth < 0) {
        resolve();
        return;
      }
      layer.close = () => undefined;
      onArrival = resolve;
      history.go(depth - layers.length);
    });
  return () => (lastChange = lastChange.then(leave));
}

/** Resolves once the history has caught up with the layers, so that a new address won't be gone back from. */
export const historySettled = (): Promise<void> => lastChange;
