/** Follows the pointer that pressed the event's element, until it lets go. */
export function followDrag(
  press: PointerEvent,
  onMove: (move: PointerEvent) => void,
  onEnd?: () => void,
): void {
  if (press.button !== 0) return;
  const element = press.currentTarget as HTMLElement;
  const listening = new AbortController();
  const end = () => {
    listening.abort();
    onEnd?.();
  };
  press.stopPropagation();
  element.setPointerCapture(press.pointerId);
  element.addEventListener("pointermove", onMove, { signal: listening.signal });
  // On the document, which is told even if the element has gone.
  document.addEventListener("lostpointercapture", end, { signal: listening.signal });
}
