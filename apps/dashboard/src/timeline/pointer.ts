/** How far across an element the pointer is, from 0 to 1 inside it. */
export function shareAcross(element: Element, { clientX }: MouseEvent): number {
  const { left, width } = element.getBoundingClientRect();
  return (clientX - left) / width;
}

/** A share of the parent's width, for a style. */
export function across(share: number): string {
  return `${100 * share}%`;
}
