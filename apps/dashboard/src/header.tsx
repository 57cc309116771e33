import { Languages, Moon, Sun } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useEffect } from "preact/hooks";
import { IconButton } from "./controls.tsx";
import { linkTo, route } from "./route.ts";
import { language, t, theme } from "./settings.ts";

/** The bar above every screen. `title` names the recording, where one is open. */
export function Header({ title, children }: { title?: string; children?: ComponentChildren }): JSX.Element {
  const { screen } = route.value;
  const isDark = theme.current.value === "dark";
  useEffect(() => {
    document.title = title ? `${title} · storyseam` : "storyseam";
  }, [title]);
  const tab = (target: "library" | "experiments") => (
    <a href={linkTo(target)} aria-current={screen === target ? "page" : undefined}>
      {t()[target]}
    </a>
  );
  return (
    <header class={title ? "bar titled" : "bar"}>
      <img src="/icon.svg" alt="" width={24} height={24} />
      {!title && <b class="brand">storyseam</b>}
      <nav>
        {tab("library")}
        {title ? <h1 title={title}>{title}</h1> : tab("experiments")}
      </nav>
      {children}
      <IconButton icon={Languages} label={t().otherLanguage} onClick={language.toggle} />
      <IconButton
        icon={isDark ? Sun : Moon}
        label={isDark ? t().lightTheme : t().darkTheme}
        onClick={theme.toggle}
      />
    </header>
  );
}
