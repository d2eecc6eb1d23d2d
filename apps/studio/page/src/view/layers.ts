export const LAYERS = [
  "Models",
  "Hitboxes",
  "Hurtboxes",
  "Ribbon",
  "Contacts",

  "Level",
  "Reach",
] as const;
export type Layer = (typeof LAYERS)[number];
