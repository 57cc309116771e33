import { type Signal, signal } from "@preact/signals";

/** The screen that the address names, and the recording or report on it. */
export interface Route {
  screen: "library" | "recording" | "experiments";
  name: string;
}

function currentRoute(): Route {
  const fields = new URLSearchParams(location.hash.slice(1));
  const screen = (["recording", "experiments"] as const).find((each) => fields.has(each)) ?? "library";
  return { screen, name: fields.get(screen) ?? "" };
}

export const route: Signal<Route> = signal(currentRoute());

/** Where the user has come from. */
export const previousRoute: Signal<Route | undefined> = signal();

addEventListener("hashchange", () => {
  previousRoute.value = route.value;
  route.value = currentRoute();
});

export function linkTo(screen: Route["screen"], name = ""): string {
  return screen === "library" ? "#" : `#${new URLSearchParams({ [screen]: name })}`;
}
