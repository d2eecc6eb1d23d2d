export const LAYERS = [
  "Models",
  "Hitboxes",
  "Hurtboxes",
  "Ribbon",
  "Contacts",
  "Casts",
  "Level",
  "Reach",
] as const;
export type Layer = (typeof LAYERS)[number];
