import type { NextConfig } from 'next';

// Without a root, Next would take the checkout around this folder for the app's workspace.
export default { turbopack: { root: import.meta.dirname } } satisfies NextConfig;
