export const figure = (n: number) => n.toLocaleString("en");

export const counted = (n: number, noun: string) => `${figure(n)} ${noun}${n === 1 ? "" : "s"}`;
