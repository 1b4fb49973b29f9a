export type PageState = "loading" | "drawn" | "error";

/** For whatever embeds or tests the page. */
export function setPageState(state: PageState): void {
  document.documentElement.dataset.state = state;
}
