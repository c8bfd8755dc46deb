/** The panel's bundle holds each style sheet as text. */
declare module '*.css' {
  const text: string;
  export default text;
}
