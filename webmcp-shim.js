// `document.modelContext` for a browser that has none, behaving as Chromium's does.

/**
 * @typedef {object} ToolAnnotations
 * @property {boolean} [readOnlyHint]
 * @property {boolean} [untrustedContentHint]
 * @property {boolean} [consequentialHint]
 */

/**
 * @typedef {object} ModelContextTool What a page registers.
 * @property {string} name
 * @property {string} [title]
 * @property {string} description
 * @property {object} [inputSchema]
 * @property {ToolAnnotations} [annotations]
 * @property {(input: any, options: { signal: AbortSignal }) => unknown} execute
 */

/**
 * @typedef {object} RegisteredTool An entry of `getTools()`.
 * @property {string} name
 * @property {string} title
 * @property {string} description
 * @property {object} [inputSchema]
 * @property {ToolAnnotations} [annotations]
 * @property {string} origin
 * @property {Window} window
 */

/**
 * @typedef {EventTarget & {
 *   registerTool(tool: ModelContextTool, options?: { signal?: AbortSignal, exposedTo?: string[] }): Promise<void>,
 *   getTools(): Promise<RegisteredTool[]>,
 *   executeTool(tool: RegisteredTool, input?: object, options?: { signal?: AbortSignal }): Promise<string>,
 * }} ModelContext
 */

/** @type {(() => void)[]} */
const tasks = [];

/** @param {() => void} task */
function queueTask(task) {
  tasks.push(task);
  setTimeout(() => tasks.shift()?.());
}

class Context extends EventTarget {
  /** @type {Map<string, ModelContextTool>} */
  #tools = new Map();

  /** @param {string} type @param {string} [toolName] */
  #fire(type, toolName) {
    this.dispatchEvent(Object.assign(new Event(type), toolName && { toolName }));
  }

  /** @type {ModelContext['registerTool']} */
  registerTool(tool, { signal } = {}) {
    return new Promise((resolve, reject) => {
      const { name, title = '', description, inputSchema, annotations, execute } = tool;
      if (typeof execute !== 'function') throw new TypeError('A tool needs an execute function.');
      if (this.#tools.has(name)) throw new DOMException('Duplicate tool name', 'InvalidStateError');
      if (!/^[\w.-]{1,128}$/.test(name)) throw new DOMException('Invalid tool name', 'InvalidStateError');
      if (!description) throw new DOMException('Description is required', 'InvalidStateError');
      signal?.throwIfAborted();
      const copy = JSON.parse(JSON.stringify({ name, title, description, inputSchema, annotations }));
      this.#tools.set(name, { ...copy, execute });
      const unregister = () => {
        this.#tools.delete(name);
        reject(signal?.reason);
        queueTask(() => this.#fire('toolchange'));
      };
      signal?.addEventListener('abort', unregister, { once: true });
      queueTask(() => this.#fire('toolchange'));
      queueTask(resolve);
    });
  }

  /** @type {ModelContext['getTools']} */
  getTools() {
    const tools = [...this.#tools.values()]
      .sort((a, b) => (a.name < b.name ? -1 : 1))
      .map((tool) => ({ ...JSON.parse(JSON.stringify(tool)), origin: globalThis.origin, window: globalThis.window }));
    return new Promise((resolve) => queueTask(() => resolve(tools)));
  }

  /** @type {ModelContext['executeTool']} */
  executeTool({ name }, input = {}, { signal } = {}) {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const json = JSON.stringify(input);
      const controller = new AbortController();
      const cancel = () => {
        reject(signal?.reason);
        queueTask(() => {
          controller.abort();
          this.#fire('toolcancel', name);
        });
      };
      signal?.addEventListener('abort', cancel, { once: true });
      queueTask(async () => {
        try {
          const { execute } = /** @type {ModelContextTool} */ (this.#tools.get(name));
          this.#fire('toolactivated', name);
          const value = await execute(JSON.parse(json), { signal: controller.signal });
          const text = value && typeof value === 'object' ? JSON.stringify(value) : String(value);
          queueTask(() => resolve(text || 'Operation succeeded'));
        } catch {
          queueTask(() => reject(new DOMException('The tool failed.', 'UnknownError')));
        }
        signal?.removeEventListener('abort', cancel);
      });
    });
  }
}

/** A context of its own, which no document or agent sees. @returns {ModelContext} */
export function createModelContext() {
  return new Context();
}

/** Gives `document` a `modelContext` if it has none, and returns the one in use. @returns {ModelContext} */
export function installShim() {
  if (!('modelContext' in document)) {
    Object.defineProperty(document, 'modelContext', { value: createModelContext(), configurable: true });
  }
  return Reflect.get(document, 'modelContext');
}
