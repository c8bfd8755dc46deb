/** A node of ESTree, or of its JSX and TypeScript extensions, which no one package declares for all three parsers. */
// biome-ignore lint/suspicious/noExplicitAny: see above
export type Node = { type: string; [key: string]: any };
