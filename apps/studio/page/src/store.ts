import { useLayoutEffect, useState } from "preact/hooks";

/** Something that changes, and tells those who show it. */
export class Store {
  private readonly listeners = new Set<() => void>();

  watch(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  protected changed(): void {
    for (const listener of this.listeners) listener();
  }
}

/** Draws the calling component again whenever the store changes. */
export function useStore(store: Store): void {
  const [, setCount] = useState(0);
  useLayoutEffect(() => store.watch(() => setCount((count) => count + 1)), [store]);
}
