// The names on the top window by which the page and Node reach each other.

/** The function through which the page sends notes to Node. */
export const SEND = '__webmcpLabSend';
/** The function through which the panel asks for the verdicts on staleness. */
export const JUDGE = '__webmcpLabJudge';
/** The object whose methods Node calls. */
export const HANDLE = '__webmcpLab';
