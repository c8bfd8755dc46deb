/** True if `error` is one of Node's errors with this code, such as `EADDRINUSE`. */
export const hasErrorCode = (error: unknown, code: string) =>
  error instanceof Error && 'code' in error && error.code === code;
