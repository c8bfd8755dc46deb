// Next runs this file before the app hydrates, so the inspector sees every registration. A production build drops it.
import { mountInspector } from 'webmcp-lab/inspector';

if (process.env.NODE_ENV === 'development') mountInspector();
