'use client';
import { type ReactNode, useEffect, useState } from 'react';
import { WebMCPContext, type WebMCPContextValue } from 'webmcp-lab';
import { installShim } from 'webmcp-lab/shim';

/** All that the plain hook needs, in an app without the toolkit. */
export function OwnContextProvider({ children }: { children: ReactNode }) {
  // A server has no `document`. While this is null, the hook registers nothing.
  const [value, setValue] = useState<WebMCPContextValue | null>(null);
  useEffect(() => setValue({ modelContext: installShim() }), []);
  return <WebMCPContext.Provider value={value}>{children}</WebMCPContext.Provider>;
}
