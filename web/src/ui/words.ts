// `toLocaleString` would look up its format on each call, and a keystroke makes hundreds.
export const figure = new Intl.NumberFormat("en").format;

export const counted = (n: number, noun: string) => `${figure(n)} ${noun}${n === 1 ? "" : "s"}`;

export const withFullStop = (text: string) => text.replace(/\.?$/, ".");
