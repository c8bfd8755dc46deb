// This shim provides `document.modelContext` in a browser that has none. It follows the spec's algorithms. Where
// Chromium 156 differs from the spec, it follows Chromium, down to the error messages. With `{ chrome: 160 }` it offers
// Chrome 160's API instead. It imports nothing, so you can copy this one file into an app.
// The spec: https://webmachinelearning.github.io/webmcp/
// biome-ignore-all lint/complexity/noArguments: Web IDL tells a missing argument from an undefined one

/**
 * @typedef {object} ToolAnnotations
 * @property {boolean} [readOnlyHint]
 * @property {boolean} [untrustedContentHint]
 * @property {boolean} [consequentialHint]
 * @property {boolean} [debugging]
 */

/**
 * A tool as a page passes it to `registerTool()`.
 * @typedef {object} ModelContextTool
 * @property {string} name
 * @property {string} [title]
 * @property {string} description
 * @property {object} [inputSchema]
 * @property {object} [outputSchema] Chrome 160 keeps it, and 156 ignores it.
 * @property {ToolAnnotations} [annotations]
 * @property {(input: any, options: { signal: AbortSignal }) => unknown} execute
 */

/**
 * An entry of `getTools()`. In Chrome 160 it is a `Tool`: its fields are getters, which a spread doesn't copy, and a
 * field that wasn't registered is `null` instead of missing.
 * @typedef {object} RegisteredTool
 * @property {string} name
 * @property {string} title
 * @property {string} description
 * @property {object | null} [inputSchema]
 * @property {object | null} [outputSchema] Only in Chrome 160.
 * @property {ToolAnnotations | null} [annotations]
 * @property {string} origin
 * @property {Window} [window] Only in Chrome 156.
 * @property {Window | null} [source] Chrome 160's name for `window`.
 */

/**
 * A `toolactivated` or `toolcancel` event.
 * @typedef {Event & { readonly toolName: string }} ToolEvent
 */

/**
 * The type of `document.modelContext`. Only Chrome 160 has `waitForToolsUntil`.
 * @typedef {EventTarget & {
 *   registerTool(tool: ModelContextTool, options?: { signal?: AbortSignal, exposedTo?: string[] }): Promise<void>,
 *   getTools(options?: { fromOrigins?: string[] }): Promise<RegisteredTool[]>,
 *   executeTool(tool: RegisteredTool, input?: object, options?: { signal?: AbortSignal }): Promise<string>,
 *   waitForToolsUntil?(promise: PromiseLike<unknown>): void,
 *   addEventListener(type: 'toolactivated' | 'toolcancel', listener: (event: ToolEvent) => unknown,
 *     options?: boolean | AddEventListenerOptions): void,
 *   removeEventListener(type: 'toolactivated' | 'toolcancel', listener: (event: ToolEvent) => unknown,
 *     options?: boolean | EventListenerOptions): void,
 *   ontoolchange: ((event: Event) => unknown) | null,
 *   ontoolactivated: ((event: ToolEvent) => unknown) | null,
 *   ontoolcancel: ((event: ToolEvent) => unknown) | null,
 * }} ModelContext
 */

/**
 * The context that `{ chrome: 160 }` gives. It fits `WebMCP.ModelContext` of the package `webmcp-types`.
 * @typedef {{
 *   getTools(options?: { fromOrigins?: string[] }): Promise<Required<Omit<RegisteredTool, 'window'>>[]>,
 *   waitForToolsUntil(promise: PromiseLike<unknown>): void,
 * } & ModelContext} ModelContext160
 */

/**
 * @typedef {object} ShimOptions
 * @property {156 | 160} [chrome] The version of Chrome to behave as. The default is 156.
 */

// These are saved at import, so that fake timers which a test installs later can't stall the shim.
const { Event, EventTarget, MessageChannel, setTimeout } = globalThis;

/**
 * Creates a private context, which no document or agent sees.
 * @template {ShimOptions} [Options=ShimOptions]
 * @param {Options & ShimOptions} [options]
 * @returns {Options extends { chrome: 160 } ? ModelContext160 : ModelContext}
 */
export function createModelContext(options) {
  const { chrome } = toShimOptions(options, 'createModelContext(): ');
  return /** @type {any} */ (new (chrome === 160 ? Context160 : Context156)(CONSTRUCTOR_KEY));
}

/**
 * Gives `document` a `modelContext` if it has none, and returns the one in use.
 * @param {ShimOptions} [options]
 * @returns {ModelContext}
 */
export function installShim(options = {}) {
  const { chrome } = toShimOptions(options, 'installShim(): ');
  if (chrome !== 160) return installDefaultShim();
  // An app's own global named `Tool` would replace the browser's, so the shim must not overwrite it.
  return install(Context160, Object.hasOwn(globalThis.document?.defaultView ?? globalThis, 'Tool') ? [] : [Tool]);
}

/** What the toolkit calls, so that a bundler can leave Chrome 160's part out. It is not public. */
export const installDefaultShim = () => install(Context156, []);

/**
 * @param {ReturnType<typeof defineModelContext>} Context
 * @param {{ name: string }[]} moreInterfaces
 * @returns {ModelContext}
 */
function install(Context, moreInterfaces) {
  if (typeof document === 'undefined') {
    throw new TypeError('installShim() needs a document. On a server, use createModelContext().');
  }
  const existing = /** @type {{ modelContext?: ModelContext }} */ (document).modelContext;
  if (existing) return existing;

  const host = document.defaultView ?? globalThis;
  const { prototype } = host.Document;
  const modelContext = /** @type {ModelContext} */ (new Context(CONSTRUCTOR_KEY));
  // A test's clean-up may have set `document.modelContext = undefined`, and that property would hide the getter.
  Reflect.deleteProperty(document, 'modelContext');
  Object.defineProperty(prototype, 'modelContext', {
    get() {
      // The browser's own `URL` getter throws the right TypeError if `this` isn't a document.
      Reflect.get(prototype, 'URL', this);
      return modelContext;
    },
    enumerable: true,
    configurable: true,
  });
  for (const value of [Context, ToolActivatedEvent, ToolCancelEvent, ...moreInterfaces]) {
    Object.defineProperty(host, value.name, { value, writable: true, configurable: true });
  }
  return modelContext;
}

/**
 * Calls the listener once somebody may have seen the context's tools: for a shim at its first `getTools()`, and for any
 * other context at once. The toolkit then downloads its code for calls. It is not public.
 * @param {object} modelContext
 * @param {() => void} listener
 */
export function whenListed(modelContext, listener) {
  const waiting = contextStates.get(modelContext)?.awaitingList;
  if (waiting) waiting.push(listener);
  else listener();
}

/** What `webmcp-lab/shim/forms` builds on. It is not public, and may change in any release. */
export const extensionPoint = {
  queueTask,
  /** @param {object} modelContext */
  isShim: (modelContext) => contextStates.has(modelContext),
  /**
   * Registers a form's tool until `signal` aborts. Returns false if the name is taken or illegal.
   * @param {object} modelContext
   * @param {ModelContextTool} tool Its `execute` resolves to the text for the caller, who also sees a rejection's message.
   * @param {AbortSignal} signal
   */
  declareTool(modelContext, tool, signal) {
    const context = stateOf(contextStates, modelContext);
    if (findTool(context, tool.name) || !TOOL_NAME.test(tool.name)) return false;
    registerTool(context, { ...tool, isDeclarative: true }, { signal }, { resolve() {}, reject() {} });
    return true;
  },
};

// #region The interfaces

/** A page doesn't have this key, so it can't call `new ModelContext()`. */
const CONSTRUCTOR_KEY = Symbol();

/** @type {WeakMap<object, InternalContext>} */
const contextStates = new WeakMap();
/** @type {WeakMap<object, { toolName: string }>} */
const eventStates = new WeakMap();

/**
 * Returns the hidden state of a getter's or a method's `this`. If `this` is the wrong kind of object, it throws.
 * @template State
 * @param {WeakMap<object, State>} states
 * @param {object} receiver
 * @param {string} [where]
 */
function stateOf(states, receiver, where = '') {
  const state = states.get(receiver);
  if (!state) throw new TypeError(`${where}Illegal invocation`);
  return state;
}

/**
 * Each version of Chrome gets a class of its own, because pages detect features by looking at the prototype.
 * https://webmachinelearning.github.io/webmcp/#model-context-container
 * @param {Behaviour} behaviour
 */
function defineModelContext(behaviour) {
  class Context extends EventTarget {
    /** @param {symbol[]} args */
    constructor(...args) {
      if (args[0] !== CONSTRUCTOR_KEY) throw new TypeError("Failed to construct 'ModelContext': Illegal constructor");
      super();
      const window = globalThis.window ?? globalThis;
      contextStates.set(this, {
        behaviour,
        target: this,
        window,
        tools: new Map(),
        eventHandlers: new Map(),
        awaitingList: [],
      });
    }

    get ontoolchange() {
      return getEventHandler(this, 'toolchange');
    }
    set ontoolchange(handler) {
      setEventHandler(this, 'toolchange', handler);
    }
    get ontoolactivated() {
      return getEventHandler(this, 'toolactivated');
    }
    set ontoolactivated(handler) {
      setEventHandler(this, 'toolactivated', handler);
    }
    get ontoolcancel() {
      return getEventHandler(this, 'toolcancel');
    }
    set ontoolcancel(handler) {
      setEventHandler(this, 'toolcancel', handler);
    }

    /**
     * @param {unknown} tool
     * @param {unknown} input
     * @param {unknown} options
     */
    executeTool(tool, input = undefined, options = undefined) {
      return runOperation(this, 'executeTool', arguments.length < 1, (context, where, promise) => {
        const target = behaviour.toTarget(tool, where);
        const { signal } = toExecuteOptions(options, where);
        executeTool(context, target, behaviour.lacksInput([...arguments].slice(1)) ? {} : input, signal, promise);
      });
    }

    /** @param {unknown} options */
    getTools(options = undefined) {
      return runOperation(this, 'getTools', false, (context, where, promise) => {
        getTools(context, toGetOptions(options, where), promise);
      });
    }

    /**
     * @param {unknown} tool
     * @param {unknown} options
     */
    registerTool(tool, options = undefined) {
      return runOperation(this, 'registerTool', arguments.length < 1, (context, where, promise) => {
        registerTool(context, behaviour.toModelContextTool(tool, where), toRegisterOptions(options, where), promise);
      });
    }
  }
  Object.assign(Context.prototype, behaviour.moreMethods);
  defineInterface('ModelContext', Context);
  return Context;
}

/**
 * Runs a method that returns a promise. Such a method never throws: each mistake rejects the promise.
 * https://webidl.spec.whatwg.org/#dfn-create-operation-function
 * @param {object} receiver
 * @param {string} name
 * @param {boolean} lacksArgument
 * @param {(context: InternalContext, where: string, promise: Resolvers) => void} steps
 */
function runOperation(receiver, name, lacksArgument, steps) {
  return new Promise((resolve, reject) => {
    const where = inOperation(name);
    const context = stateOf(contextStates, receiver, where);
    if (lacksArgument) throw missingArgument(where);
    steps(context, where, { resolve, reject });
  });
}

/**
 * @param {EventTarget} target
 * @param {string} type
 */
function getEventHandler(target, type) {
  return stateOf(contextStates, target).eventHandlers.get(type)?.handler ?? null;
}

/**
 * Sets an `on…` property. A new handler takes the old one's place among the listeners, unless that one was cleared.
 * https://html.spec.whatwg.org/multipage/webappapis.html#event-handler-idl-attributes
 * @param {EventTarget} target
 * @param {string} type
 * @param {EventHandler | null} handler
 */
function setEventHandler(target, type, handler) {
  const { eventHandlers } = stateOf(contextStates, target);
  const active = eventHandlers.get(type);
  if (!isObject(handler)) {
    if (active) EventTarget.prototype.removeEventListener.call(target, type, active.listener);
    eventHandlers.delete(type);
  } else if (active) {
    active.handler = handler;
  } else {
    /** @param {Event} event */
    const listener = (event) => {
      const current = getEventHandler(target, type);
      if (typeof current === 'function' && current.call(target, event) === false) event.preventDefault();
    };
    eventHandlers.set(type, { handler, listener });
    EventTarget.prototype.addEventListener.call(target, type, listener);
  }
}

const ToolActivatedEvent = defineToolEvent('ToolActivatedEvent');
const ToolCancelEvent = defineToolEvent('ToolCancelEvent');

/**
 * Creates the class `ToolActivatedEvent` or `ToolCancelEvent`, which differ only in name.
 * https://webmachinelearning.github.io/webmcp/#toolactivatedevent
 * @param {string} name
 */
function defineToolEvent(name) {
  class ToolEvent extends Event {
    /**
     * @param {string} type
     * @param {EventInit & { toolName?: string } | undefined} init
     */
    constructor(type, init = undefined) {
      const where = `Failed to construct '${name}': `;
      if (arguments.length < 1) throw missingArgument(where);
      super(type, init);
      const { toolName = '' } = init ?? {};
      eventStates.set(this, { toolName: toDOMString(toolName, where) });
    }

    get toolName() {
      return stateOf(eventStates, this).toolName;
    }
  }
  defineInterface(name, ToolEvent);
  return ToolEvent;
}

/**
 * Gives a class the name, the tag and the enumerable members of a platform interface.
 * https://webidl.spec.whatwg.org/#js-interfaces
 * @param {string} name
 * @param {{ prototype: object }} Interface
 */
function defineInterface(name, Interface) {
  const { prototype } = Interface;
  for (const member of Object.getOwnPropertyNames(prototype)) {
    Object.defineProperty(prototype, member, { enumerable: member !== 'constructor' });
  }
  Object.defineProperty(prototype, Symbol.toStringTag, { value: name, configurable: true });
  Object.defineProperty(Interface, 'name', { value: name });
}

// #endregion
// #region The spec's algorithms

/**
 * The state of one context, hidden from the page.
 * https://webmachinelearning.github.io/webmcp/#model-context
 * @typedef {object} InternalContext
 * @property {Behaviour} behaviour
 * @property {EventTarget} target The object that the page holds.
 * @property {Window} window
 * @property {Map<string, ToolDefinition>} tools
 * @property {Map<string, { handler: EventHandler, listener: EventListener }>} eventHandlers The `on…` properties.
 * @property {(() => void)[] | undefined} awaitingList The listeners of `whenListed`, until the first `getTools()`.
 */

/** @typedef {(event: any) => unknown} EventHandler */

/**
 * One registration of a tool. `schemasJson` holds the input schema and then the output schema, as JSON text.
 * https://webmachinelearning.github.io/webmcp/#tool-definition
 * @typedef {Omit<ModelContextTool, 'inputSchema' | 'outputSchema'> & {
 *   id: symbol,
 *   schemasJson: (string | undefined)[],
 *   signal?: AbortSignal,
 *   isDeclarative?: boolean,
 * }} ToolDefinition
 */

/**
 * The tool that a call is meant for.
 * @typedef {object} Target
 * @property {string} name
 * @property {string} origin
 * @property {Window} window
 * @property {symbol} [id] Limits the call to one registration, as Chrome 160 does. Without it, the name is enough.
 */

/** @typedef {{ resolve(value?: unknown): void, reject(reason: unknown): void }} Resolvers */

const TOOL_NAME = /^[\w.-]{1,128}$/;

/**
 * Checks the tool and adds it at once. The promise resolves in a later task, after `toolchange`.
 * https://webmachinelearning.github.io/webmcp/#dom-modelcontext-registertool
 * @param {InternalContext} context
 * @param {ModelContextTool & { isDeclarative?: boolean }} tool
 * @param {{ exposedTo?: string[], signal?: AbortSignal }} options
 * @param {Resolvers} promise
 */
function registerTool(context, { inputSchema, outputSchema, ...tool }, { exposedTo, signal }, promise) {
  const refuseDuplicate = () => {
    if (findTool(context, tool.name)) throw new DOMException('Duplicate tool name', 'InvalidStateError');
  };
  refuseDuplicate();
  if (!TOOL_NAME.test(tool.name)) throw new DOMException('Invalid tool name', 'InvalidStateError');
  if (!tool.description && !tool.isDeclarative) throw new DOMException('Description is required', 'InvalidStateError');
  const where = inOperation('registerTool');
  const schemasJson = [
    inputSchema && serialize(inputSchema, `${where}invalid input schema`),
    outputSchema && serialize(outputSchema, `${where}invalid output schema`),
  ];
  // Serializing ran the page's `toJSON` and getters, and they may have registered a tool with this name.
  refuseDuplicate();
  if (signal?.aborted) throw signal.reason;
  requireTrustworthyOrigins(exposedTo, 'exposedTo');

  addAbortSteps(signal, () => {
    unregisterTool(context, tool.name);
    promise.reject(signal?.reason);
  });
  context.tools.set(tool.name, { ...tool, id: Symbol(), schemasJson, signal });
  notifyOfToolChange(context);
  queueTask(promise.resolve);
}

/**
 * Removes a tool. Calls that are already running continue.
 * https://webmachinelearning.github.io/webmcp/#model-context-unregister-a-tool
 * @param {InternalContext} context
 * @param {string} name
 */
function unregisterTool(context, name) {
  context.tools.delete(name);
  notifyOfToolChange(context);
}

/**
 * Fires one `toolchange` in a later task. Events are never merged.
 * https://webmachinelearning.github.io/webmcp/#notify-documents-of-a-tool-change
 * @param {InternalContext} context
 */
function notifyOfToolChange(context) {
  queueTask(() => fireEvent(context, new Event('toolchange')));
}

/**
 * Lists the tools as they are now, sorted by name. The promise resolves in a later task.
 * https://webmachinelearning.github.io/webmcp/#dom-modelcontext-gettools
 * @param {InternalContext} context
 * @param {{ fromOrigins?: string[] }} options
 * @param {Resolvers} promise
 */
function getTools(context, { fromOrigins }, promise) {
  requireTrustworthyOrigins(fromOrigins, 'fromOrigins');
  context.awaitingList?.forEach((listener) => void listener());
  context.awaitingList = undefined;
  const tools = [...context.tools.keys()].sort().flatMap((name) => {
    const tool = findTool(context, name);
    return (tool && describeTool(context, tool)) ?? [];
  });
  queueTask(() => promise.resolve(tools));
}

/**
 * Creates a tool's entry for `getTools()`. It is a fresh copy, so changing it doesn't affect the tool.
 * https://webmachinelearning.github.io/webmcp/#registered-tool
 * @param {InternalContext} context
 * @param {ToolDefinition} tool
 * @returns {RegisteredTool | undefined}
 */
function describeTool(context, { id, name, title = '', description, schemasJson, annotations }) {
  const schemas = schemasJson.map((json) => json && JSON.parse(json));
  // Chromium doesn't list a tool whose schema's `toJSON` gave a primitive.
  if (schemas.some((schema) => schema !== undefined && !isObject(schema))) return;
  const [inputSchema, outputSchema] = schemas;
  const entry = {
    ...(annotations && { annotations: { ...annotations } }),
    // Chromium loses text that has a lone surrogate, such as half an emoji, when it sends it between its processes.
    description: description.isWellFormed() ? description : '',
    ...(inputSchema && { inputSchema }),
    name,
    origin: originOf(context),
    title,
    window: context.window,
  };
  return context.behaviour.toListedTool(entry, id, outputSchema);
}

/**
 * Starts a call. The promise settles with the tool's result, a failure, or the reason why `signal` aborted.
 * https://webmachinelearning.github.io/webmcp/#dom-modelcontext-executetool
 * @param {InternalContext} context
 * @param {Target} target
 * @param {unknown} input
 * @param {AbortSignal | undefined} signal
 * @param {Resolvers} promise
 */
function executeTool(context, target, input, signal, promise) {
  const { origin, window } = target;
  // Unlike Chromium 156, the shim accepts its own origin even if it is opaque, as in a sandbox, jsdom or Node.
  const expectedOrigin = origin === originOf(context) ? origin : parseTargetOrigin(origin);
  const invalidInput = `${inOperation('executeTool')}invalid input object`;
  if (!isObject(input)) throw new TypeError(`${invalidInput}: value is not an object`);
  const inputJson = serialize(input, invalidInput);
  if (signal?.aborted) throw signal.reason;

  /** @type {Execution} */
  const execution = { target, inputJson, complete };
  const removeAbortSteps = addAbortSteps(signal, () => {
    promise.reject(signal?.reason);
    cancelExecution(context, execution);
  });

  /** @type {Execution['complete']} */
  function complete(outcome) {
    execution.controller = undefined;
    queueTask(() => {
      removeAbortSteps();
      if ('result' in outcome) promise.resolve(outcome.result);
      else promise.reject(context.behaviour.toCallError(outcome));
    });
  }

  if (window === context.window && expectedOrigin === originOf(context) && findTarget(context, target)) {
    runToolExecuteSteps(context, execution);
  } else {
    complete({
      failure: 'NotFoundError',
      messageIn156: 'The operation failed for an unknown transient reason (e.g. out of memory).',
    });
  }
}

/** @typedef {{ failure: 'NotFoundError' | 'DataError' | 'OperationError', messageIn156: string }} Failure */

/**
 * One call of a tool, from its start until it completes.
 * https://webmachinelearning.github.io/webmcp/#pending-tool-execution
 * @typedef {object} Execution
 * @property {Target} target
 * @property {string} inputJson
 * @property {AbortController} [controller] Aborts the signal given to `execute`. It is set only while the tool runs.
 * @property {(outcome: { result: string | null } | Failure) => void} complete
 */

/**
 * Runs the tool in one task and fires `toolactivated` in the next, because Chromium fires that event only after
 * `execute` and its microtasks have run.
 * https://webmachinelearning.github.io/webmcp/#tool-execute-steps
 * @param {InternalContext} context
 * @param {Execution} execution
 */
function runToolExecuteSteps(context, execution) {
  const { name } = execution.target;
  /** @type {ToolDefinition | undefined} */
  let tool;
  /** @type {Promise<unknown> | undefined} */
  let toolPromise;
  queueTask(() => {
    tool = findTarget(context, execution.target);
    if (tool) toolPromise = runImperativeExecuteSteps(tool, execution);
    else execution.complete({ failure: 'NotFoundError', messageIn156: `Tool not found: ${name}` });
  });
  queueTask(() => {
    if (tool && toolPromise) reactToToolPromise(context, tool, toolPromise, execution);
    const isActivated = context.behaviour.activatesOnBadInput ? tool : toolPromise;
    if (isActivated) fireEvent(context, new ToolActivatedEvent('toolactivated', { toolName: name }));
  });
}

/**
 * Calls `execute` and returns a promise of its result. If the input isn't an object, it fails the call instead.
 * https://webmachinelearning.github.io/webmcp/#imperative-execute-steps
 * @param {ToolDefinition} tool
 * @param {Execution} execution
 */
function runImperativeExecuteSteps({ execute, isDeclarative }, execution) {
  const input = JSON.parse(execution.inputJson);
  if (!isObject(input) && !isDeclarative) {
    execution.complete({ failure: 'DataError', messageIn156: 'Failed to parse input arguments' });
    return;
  }
  execution.controller = new AbortController();
  const { signal } = execution.controller;
  const toolPromise = new Promise((resolve) => resolve(execute(input, { signal })));
  // The next task handles a rejection. Without this line it would be reported as unhandled before then.
  toolPromise.catch(() => {});
  return toolPromise;
}

/**
 * Waits for the tool's result and completes the call with it, converted to text as Chromium does. A form's tool words
 * its own result and its own errors.
 * @param {InternalContext} context
 * @param {ToolDefinition} tool
 * @param {Promise<any>} toolPromise
 * @param {Execution} execution
 */
async function reactToToolPromise({ behaviour }, { isDeclarative }, toolPromise, { complete }) {
  try {
    const value = await toolPromise;
    if (isDeclarative) return complete({ result: value });
    const json = behaviour.serializeResult(value);
    const text = `${isObject(value) ? json : value}` || 'Operation succeeded';
    complete({ result: text.isWellFormed() ? text : null });
  } catch (/** @type {any} */ error) {
    if (isDeclarative) return complete({ failure: 'OperationError', messageIn156: error.message });
    console.error('WebMCP tool execution failed:', error);
    const messageIn156 = 'Tool was executed but the invocation failed. For example, the script function threw an error';
    complete({ failure: 'OperationError', messageIn156 });
  }
}

/**
 * Aborts a running tool's signal in one task and fires `toolcancel` in the next, because the tool's abort listeners
 * and their microtasks must run before that event.
 * https://webmachinelearning.github.io/webmcp/#cancel-a-pending-tool-execution
 * @param {InternalContext} context
 * @param {Execution} execution
 */
function cancelExecution(context, execution) {
  let wasRunning = false;
  queueTask(() => {
    wasRunning = Boolean(execution.controller);
    execution.controller?.abort();
  });
  queueTask(() => {
    if (wasRunning) fireEvent(context, new ToolCancelEvent('toolcancel', { toolName: execution.target.name }));
  });
}

/**
 * Returns the registered tool with this name. A browser unregisters a tool before any abort listener runs, but a
 * page's listener can run before the shim's. So this first unregisters the tool if its signal has aborted.
 * @param {InternalContext} context
 * @param {string} name
 */
function findTool(context, name) {
  const signal = context.tools.get(name)?.signal;
  if (signal) runAbortSteps(signal);
  return context.tools.get(name);
}

/**
 * Returns the tool that a call is meant for, if it is still registered.
 * @param {InternalContext} context
 * @param {Target} target
 */
function findTarget(context, { name, id }) {
  const tool = findTool(context, name);
  return !id || id === tool?.id ? tool : undefined;
}

// #endregion
// #region Origins

const SECURE_SCHEME = /^(https|wss|file|chrome|chrome-extension|devtools|isolated-app):/;
const LOOPBACK_HOST = /\/\/(127(\.\d+){3}|\[::1\]|(.*\.)?localhost\.?)(:\d+)?$/;

/** @param {InternalContext} context */
function originOf(context) {
  return context.window.origin ?? 'null';
}

/**
 * Returns a URL's origin, `'null'` if the origin is opaque, or undefined if the text isn't a URL.
 * @param {string} text
 */
function parseOrigin(text) {
  try {
    const { protocol, host, origin } = new URL(text);
    return SECURE_SCHEME.test(protocol) ? `${protocol}//${host}` : origin;
  } catch {
    return undefined;
  }
}

/**
 * Returns the origin of the tool to call, and throws if it is invalid or opaque.
 * @param {string} text
 */
function parseTargetOrigin(text) {
  const origin = parseOrigin(text);
  if (!origin) throw new DOMException('The provided origin is invalid.', 'NotSupportedError');
  if (origin !== 'null') return origin;
  throw new DOMException('Cannot execute tools that live in a document with an opaque origin.', 'NotSupportedError');
}

/**
 * Throws unless every URL has a secure scheme or a loopback host.
 * https://w3c.github.io/webappsec-secure-contexts/#is-origin-trustworthy
 * @param {string[] | undefined} urls
 * @param {string} listName
 */
function requireTrustworthyOrigins(urls, listName) {
  for (const url of urls ?? []) {
    const origin = parseOrigin(url) ?? 'null';
    if (!SECURE_SCHEME.test(origin) && !LOOPBACK_HOST.test(origin)) {
      throw new DOMException(`Only secure origins are allowed in the ${listName} list.`, 'SecurityError');
    }
  }
}

// #endregion
// #region Argument conversion: https://webidl.spec.whatwg.org/#js-type-mapping

/**
 * Converts an argument to a type, or throws a TypeError whose message starts with `where`.
 * @template T
 * @typedef {(value: unknown, where: string) => T} Converter
 */

/**
 * Returns the words with which Chromium starts a method's error messages.
 * @param {string} name
 */
function inOperation(name) {
  return `Failed to execute '${name}' on 'ModelContext': `;
}

/** @param {string} where */
function missingArgument(where) {
  return new TypeError(`${where}1 argument required, but only 0 present.`);
}

/**
 * Functions and arrays count as objects here, as they do in Web IDL.
 * @param {unknown} value
 * @returns {value is object}
 */
function isObject(value) {
  return Object(value) === value;
}

/**
 * @param {unknown} value
 * @param {string} where
 */
function toDOMString(value, where) {
  if (typeof value === 'symbol') throw new TypeError(`${where}Cannot convert a Symbol value to a string`);
  return `${value}`;
}

/** @type {Converter<string>} */
const toUSVString = (value, where) => toDOMString(value, where).toWellFormed();

/** @type {Converter<string[]>} */
const toStringSequence = (value, where) => {
  if (!isObject(value)) throw new TypeError(`${where}The provided value cannot be converted to a sequence.`);
  const iterate = Reflect.get(value, Symbol.iterator);
  if (typeof iterate !== 'function')
    throw new TypeError(`${where}The object must have a callable @@iterator property.`);
  return Array.from({ [Symbol.iterator]: () => iterate.call(value) }, (item) => toUSVString(item, where));
};

/** @type {Converter<ModelContextTool['execute']>} */
const toCallback = (value, where) => {
  if (typeof value !== 'function') throw new TypeError(`${where}The given value is not a function.`);
  return /** @type {ModelContextTool['execute']} */ (value);
};

/**
 * Creates a converter that accepts only objects which pass `isOfType`.
 * @param {string} type
 * @param {(value: any) => boolean} isOfType
 * @returns {Converter<any>}
 */
const objectOf = (type, isOfType) => (value, where) => {
  if (isObject(value) && isOfType(value)) return value;
  throw new TypeError(`${where}Failed to convert value to '${type}'.`);
};

// These checks avoid `instanceof`, because it would refuse an object from another frame.
const toObject = objectOf('object', () => true);
const toSignal = objectOf('AbortSignal', (value) => Object.prototype.toString.call(value) === '[object AbortSignal]');
const toWindow = objectOf('Window', (value) => value === globalThis || value.window === value);

/**
 * Creates a converter for an object with known members. As in Web IDL, it reads each once, in alphabetical order.
 * @param {string} type
 * @param {Record<string, Converter<unknown>>} members
 * @param {string[]} required
 * @returns {Converter<any>}
 */
function dictionary(type, members, required = []) {
  const readers = Object.entries(members).sort(([a], [b]) => (a < b ? -1 : 1));
  return (value, where) => {
    const isEmpty = value === undefined || value === null;
    if (isEmpty ? required.length > 0 : !isObject(value)) {
      throw new TypeError(`${where}The provided value is not of type '${type}'.`);
    }
    /** @type {Record<string, unknown>} */
    const result = {};
    for (const [key, convert] of readers) {
      const member = isEmpty ? undefined : Reflect.get(value, key);
      const inMember = `${where}Failed to read the '${key}' property from '${type}': `;
      // A missing boolean is converted too, because every boolean in this API defaults to false.
      if (member !== undefined || convert === Boolean) result[key] = convert(member, inMember);
      else if (required.includes(key)) throw new TypeError(`${inMember}Required member is undefined.`);
    }
    return result;
  };
}

const toAnnotations = dictionary('ToolAnnotations', {
  consequentialHint: Boolean,
  debugging: Boolean,
  readOnlyHint: Boolean,
  untrustedContentHint: Boolean,
});

const TOOL_MEMBERS = { annotations: toAnnotations, description: toDOMString, inputSchema: toObject, name: toDOMString };

/**
 * Creates the converter for the tool that `registerTool()` takes.
 * @param {Record<string, Converter<unknown>>} laterMembers The members that Chromium 156 doesn't read.
 */
function toolDictionary(laterMembers) {
  const members = { ...TOOL_MEMBERS, ...laterMembers, execute: toCallback, title: toUSVString };
  return dictionary('ModelContextTool', members, ['description', 'execute', 'name']);
}

const toRegisteredTool = dictionary(
  'RegisteredTool',
  { ...TOOL_MEMBERS, origin: toUSVString, title: toDOMString, window: toWindow },
  ['description', 'name', 'origin', 'window'],
);

const toRegisterOptions = dictionary('ModelContextRegisterToolOptions', {
  exposedTo: toStringSequence,
  signal: toSignal,
});
const toGetOptions = dictionary('ModelContextGetToolOptions', { fromOrigins: toStringSequence });
const toExecuteOptions = dictionary('ExecuteToolOptions', { signal: toSignal });

/** @type {Converter<ShimOptions>} */
const toShimOptions = /* @__PURE__ */ dictionary('ShimOptions', {
  chrome(value, where) {
    if (value === 156 || value === 160) return value;
    throw new TypeError(`${where}It must be the number 156 or 160, not the ${typeof value} ${String(value)}.`);
  },
});

/**
 * Returns the value as JSON text. If it has none, this throws a TypeError that starts with `complaint`.
 * https://infra.spec.whatwg.org/#serialize-a-javascript-value-to-a-json-string
 * @param {unknown} value
 * @param {string} complaint
 */
function serialize(value, complaint) {
  const json = JSON.stringify(value);
  if (json === undefined) throw new TypeError(`${complaint}: toJSON() returns undefined`);
  return json;
}

// #endregion
// #region The two versions of Chrome

/**
 * All that differs between Chromium 156 and Chrome 160.
 * @typedef {object} Behaviour
 * @property {Converter<ModelContextTool>} toModelContextTool Reads the first argument of `registerTool()`.
 * @property {Converter<Target>} toTarget Reads the first argument of `executeTool()`.
 * @property {(args: unknown[]) => boolean} lacksInput Is given the arguments of `executeTool()` after the tool.
 * @property {(entry: RegisteredTool & Target, id: symbol, outputSchema: object | undefined) => RegisteredTool} toListedTool
 * @property {(value: unknown) => string | false} serializeResult
 * @property {(outcome: Failure) => DOMException} toCallError
 * @property {boolean} activatesOnBadInput Whether `toolactivated` fires for a call whose input couldn't be parsed.
 * @property {object} [moreMethods]
 */

const Context156 = defineModelContext({
  toModelContextTool: toolDictionary({}),
  toTarget: toRegisteredTool,
  // An undefined input counts as missing only if no other argument follows it.
  lacksInput: (args) => args.every((value) => value === undefined),
  toListedTool: (entry) => entry,
  serializeResult: (value) => isObject(value) && JSON.stringify(value),
  toCallError: ({ messageIn156 }) => new DOMException(messageIn156, 'UnknownError'),
  activatesOnBadInput: true,
});

/** @type {WeakMap<object, Target & Record<string, unknown>>} */
const toolStates = new WeakMap();

/**
 * Creates the class of the entries of `getTools()` in Chrome 160.
 * https://webmachinelearning.github.io/webmcp/#tool
 */
function defineTool() {
  class Tool {
    constructor() {
      throw new TypeError("Failed to construct 'Tool': Illegal constructor");
    }
  }
  const keys = ['name', 'title', 'description', 'inputSchema', 'outputSchema', 'source', 'origin', 'annotations'];
  for (const key of keys) {
    Object.defineProperty(Tool.prototype, key, {
      get() {
        return stateOf(toolStates, this)[key] ?? null;
      },
      configurable: true,
    });
  }
  defineInterface('Tool', Tool);
  return Tool;
}

const MESSAGES_IN_160 = {
  NotFoundError: 'The requested tool was not found or is not accessible.',
  DataError: 'Failed to parse tool input arguments.',
  OperationError: 'Tool execution failed.',
};

// The calls that are marked as pure are dropped from a bundle that never asks for Chrome 160.
const Tool = /* @__PURE__ */ defineTool();
const Context160 = /* @__PURE__ */ defineModelContext({
  toModelContextTool: /* @__PURE__ */ toolDictionary({ outputSchema: toObject }),
  toTarget(value, where) {
    const state = isObject(value) && toolStates.get(value);
    if (!state) throw new TypeError(`${where}parameter 1 is not of type 'Tool'.`);
    return state;
  },
  lacksInput: ([input]) => input === undefined,
  toListedTool(entry, id, outputSchema) {
    // `structuredClone()` and `postMessage()` refuse a proxy, as they refuse a real `Tool`.
    const tool = new Proxy(Object.create(Tool.prototype), {});
    toolStates.set(tool, { ...entry, id, outputSchema, source: entry.window });
    return tool;
  },
  // The draft fails a call whose result has no JSON, such as `undefined`, although the tool has run.
  serializeResult(value) {
    if (value === undefined) throw new TypeError('execute() returned nothing. Return null instead.');
    return serialize(value, 'invalid result');
  },
  toCallError: ({ failure }) => new DOMException(MESSAGES_IN_160[failure], failure),
  activatesOnBadInput: false,
  moreMethods: {
    /**
     * Only a browser's own agent waits for the promise, and `getTools()` doesn't. No such agent sees the shim's tools,
     * so the one effect left is that a rejection counts as handled.
     * https://webmachinelearning.github.io/webmcp/#dom-modelcontext-waitfortoolsuntil
     * @param {unknown} promise
     */
    waitForToolsUntil(promise) {
      stateOf(contextStates, this);
      if (arguments.length < 1) throw missingArgument(inOperation('waitForToolsUntil'));
      Promise.resolve(promise).catch(() => {});
    },
  },
});

// #endregion
// #region What the platform gives the spec

/**
 * Dispatches an event on the context.
 * https://dom.spec.whatwg.org/#concept-event-fire
 * @param {InternalContext} context
 * @param {Event} event
 */
function fireEvent(context, event) {
  // A page can replace `dispatchEvent` on the context, and that must not stop the event.
  EventTarget.prototype.dispatchEvent.call(context.target, event);
}

/** @type {WeakMap<AbortSignal, { steps: Set<() => void>, stopListening(): void }>} */
const watchedSignals = new WeakMap();

/**
 * Runs `abortSteps` when the signal aborts, and returns a function that removes them. A signal gets only one
 * listener, however many tools and calls share it.
 * https://dom.spec.whatwg.org/#abortsignal-add
 * @param {AbortSignal | undefined} signal
 * @param {() => void} abortSteps
 */
function addAbortSteps(signal, abortSteps) {
  if (!signal) return () => {};
  const { steps, stopListening } = watchedSignals.get(signal) ?? watchSignal(signal);
  steps.add(abortSteps);
  return () => {
    if (steps.delete(abortSteps) && steps.size === 0) stopListening();
  };
}

/**
 * Starts listening to a signal, and returns the record that holds its abort steps.
 * @param {AbortSignal} signal
 */
function watchSignal(signal) {
  // An earlier listener can stop the abort event from reaching the shim, so it also listens to a signal derived with
  // `AbortSignal.any()`. The jsdom in Jest 29 lacks that method.
  const sources = [signal, /** @type {typeof AbortSignal} */ (signal.constructor).any?.([signal]) ?? signal];
  const listener = () => runAbortSteps(signal);
  for (const source of sources) source.addEventListener('abort', listener);
  const stopListening = () => {
    for (const source of sources) source.removeEventListener('abort', listener);
    watchedSignals.delete(signal);
  };
  const watch = { steps: new Set(), stopListening };
  watchedSignals.set(signal, watch);
  return watch;
}

/**
 * Runs a signal's abort steps if it has aborted and they haven't run yet.
 * https://dom.spec.whatwg.org/#run-the-abort-steps
 * @param {AbortSignal} signal
 */
function runAbortSteps(signal) {
  const watch = signal.aborted && watchedSignals.get(signal);
  if (!watch) return;
  watch.stopListening();
  for (const abortSteps of watch.steps) abortSteps();
}

/** @type {Map<number, () => void>} */
const tasks = new Map();
let lastTaskId = 0;
/** @type {MessageChannel | undefined} */
let channel;

/**
 * Runs `task` in a task of its own. It posts a message to do so, because a background tab throttles timers. Only
 * jsdom, which has no `MessageChannel`, gets a timer.
 * https://html.spec.whatwg.org/multipage/webappapis.html#queue-a-global-task
 * @param {() => void} task
 */
function queueTask(task) {
  if (!MessageChannel) return void setTimeout(task);
  channel ??= new MessageChannel();
  channel.port1.onmessage ??= runTask;
  tasks.set(++lastTaskId, task);
  channel.port2.postMessage(lastTaskId);
}

/**
 * @this {MessagePort}
 * @param {MessageEvent<number>} message
 */
function runTask(message) {
  const task = tasks.get(message.data);
  tasks.delete(message.data);
  // The listener is removed when the queue is empty, because it would keep a Node process alive.
  if (tasks.size === 0) this.onmessage = null;
  task?.();
}

// #endregion
