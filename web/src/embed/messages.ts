// What the element and its frame say to each other.

import type { Offered } from "../workspace/intake";

export type Theme = "light" | "dark";

/** A code block. One with no name gets a default. */
export type Block = [name: string | undefined, text: string];

/** The element's first message. It carries a port, which every later one goes through. */
export interface Example {
  blocks: Block[];
  /** The download that the `chart` attribute names, or why it failed. */
  chart?: Offered | Error;
  theme: Theme;
}

/** The frame's only message. The code blocks stay on show until it is live. */
export interface Shape {
  height: number;
  live: boolean;
}

/** The query parameter of the hidden frame that compiles the engine for the others. */
export const keeperParameter = "keeper";
