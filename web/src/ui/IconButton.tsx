const strokes = {
  add: "M8 3v10M3 8h10",
  rename: "M3 13l.7-3L11 2.7 13.3 5 6 12.3z",
  delete: "M3 4.5h10M6.5 2.5h3M4.5 4.5l.5 9h6l.5-9",
  earlier: "M8 13V3M4 7l4-4 4 4",
  remove: "M4 4l8 8M12 4l-8 8",
  sidebar: "M2 3h12v10H2zM6 3v10",
};

interface Props {
  icon: keyof typeof strokes;
  label: string;
  expanded?: boolean;
  act(): unknown;
}

export function IconButton({ icon, label, expanded, act }: Props) {
  return (
    <button type="button" class="icon" title={label} aria-label={label} aria-expanded={expanded} onClick={act}>
      <svg viewBox="0 0 16 16" aria-hidden="true">
        <path d={strokes[icon]} />
      </svg>
    </button>
  );
}
