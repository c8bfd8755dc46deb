// The names on `window` that the page and Node share.

/** The object whose methods Node calls. */
export const HANDLE = '__webmcpLabClosures';
/** The function that pauses the page. Node defines it, in a script of its own. */
export const PAUSE = '__webmcpLabPause';
