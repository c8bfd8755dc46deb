// The entry `webmcp-lab/global`. An app opts in to it, because another library may declare the same member.
import type { ModelContext } from 'webmcp-lab/shim';

declare global {
  interface Document {
    /** Absent in a browser without WebMCP, until a shim is installed. */
    readonly modelContext?: ModelContext;
  }
}
