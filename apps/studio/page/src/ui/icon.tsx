const PATHS = {
  play: "M5 3l8 5-8 5z",
  pause: "M5 3v10M11 3v10",
  back: "M4 4v8M12 4L7 8l5 4z",
  forward: "M12 4v8M4 4l5 4-5 4z",
  undo: "M6 3L3 6l3 3M3 6h6.5a3.5 3.5 0 010 7H7",
  redo: "M10 3l3 3-3 3M13 6H6.5a3.5 3.5 0 000 7H9",
  sword: "M14 2L6 10M3.5 7.5l5 5M2 14l3-3",
};

export function Icon({ name }: { name: keyof typeof PATHS }) {
  return (
    <svg class={`icon ${name}`} viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

export function IconButton({
  icon,
  label,
  keys,
  ...rest
}: {
  icon: keyof typeof PATHS;
  label: string;
  keys: string;
  disabled?: boolean;
  onClick: () => void;
}) {
  return (
    <button class="square" aria-label={label} title={`${label} (${keys})`} {...rest}>
      <Icon name={icon} />
    </button>
  );
}
