export type PageState = "loading" | "drawn" | "error";

/** Publishes the state as an attribute, for whatever embeds or tests the page. */
export function setPageState(state: PageState): void {
  document.documentElement.dataset.state = state;
}
