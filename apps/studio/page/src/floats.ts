import type { Floats } from "./api";

export function bytesOf(base64: string): ArrayBuffer {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes.buffer;
}

export const floatsOf = (floats: Floats) => new Float32Array(bytesOf(floats));

/** Without the digits that a 32-bit float or a sum of steps leaves behind. */
export const tidy = (value: number, decimals = 4) => Number(value.toFixed(decimals));

export const clamp = (value: number, low: number, high: number) =>
  Math.max(low, Math.min(high, value));
