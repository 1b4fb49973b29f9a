export type PageState = "loading" | "drawn" | "error";

/** Publishes the state as an attribute, for whatever embeds or tests the page. */
export function setPageState(state: PageState): void {
  const { dataset } = document.documentElement;
  if (dataset.state !== state) dataset.state = state;
}
