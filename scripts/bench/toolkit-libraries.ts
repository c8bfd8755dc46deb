// The toolkit and its peers behind one signature, so that each runs the same app.
import { createElement, type ReactNode } from 'react';
import { useWebMCP as useChromeLabsTool } from 'use-webmcp-tool';
import { useWebMCP } from 'usewebmcp';
import { useRegisterTool, WebMCPProvider } from '../../toolkit/index.js';
import type { ModelContext } from '../../webmcp-shim.js';

export const modelContext: ModelContext = Reflect.get<object, string>(document, 'modelContext');
export const description = 'Adds a flight to the cart.';

/** Returns a new object each time, like a schema that is written inline in a component. */
export const inlineSchema = () =>
  ({
    type: 'object',
    properties: {
      flightId: { type: 'string', description: 'As on the list of flights.' },
      passengers: { type: 'integer', minimum: 1, maximum: 9 },
    },
    required: ['flightId'],
  }) as const;

export interface Library {
  useTool(name: string, run: () => unknown, annotations?: { readOnlyHint: boolean }): void;
  wrap(app: ReactNode): ReactNode;
  waitsForCommit?: boolean;
}

const useToolkit: Library['useTool'] = (name, handler, annotations) =>
  useRegisterTool({ name, description, schema: inlineSchema(), annotations, handler });

const useUsewebmcp: Library['useTool'] = (name, execute, annotations) =>
  useWebMCP({ name, description, inputSchema: inlineSchema(), annotations, execute });

const useChromeLabs: Library['useTool'] = (name, execute, annotations) =>
  useChromeLabsTool({ name, description, inputSchema: inlineSchema(), annotations, execute });

export const LIBRARIES = {
  toolkit: { useTool: useToolkit, wrap: (app) => createElement(WebMCPProvider, null, app), waitsForCommit: true },
  usewebmcp: { useTool: useUsewebmcp, wrap: (app) => app },
  'use-webmcp-tool': { useTool: useChromeLabs, wrap: (app) => app },
} satisfies Record<string, Library>;
