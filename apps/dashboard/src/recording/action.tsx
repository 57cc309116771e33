import type { LucideIcon } from "lucide-preact";
import type { JSX } from "preact";
import { IconButton, Key } from "../controls.tsx";
import { t } from "../settings.ts";
import type { Review } from "./review.ts";
import { type Shortcut, shortcutOf } from "./shortcuts.ts";

interface ActionProps {
  review: Review;
  does: Shortcut["label"];
  /** With an icon, the label and the key are in the tooltip. */
  icon?: LucideIcon;
  /** In place of the shortcut's own label. */
  label?: string;
  class?: string;
  disabled?: boolean;
}

/** A button that does what a key does, and names the key. */
export function Action({ review, does, icon, label = t().actions[does], ...rest }: ActionProps): JSX.Element {
  const { keys, run } = shortcutOf(does);
  const onClick = () => run(review);
  if (icon) return <IconButton icon={icon} label={label} hint={keys[0]} onClick={onClick} {...rest} />;
  return (
    <button type="button" onClick={onClick} {...rest}>
      {label}
      <Key name={keys[0]} />
    </button>
  );
}
