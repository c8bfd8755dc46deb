// The ways in which an instrument may patch a built-in of the page. docs/checking.md lists each patch, and the finding
// that needs it.

const STACK_FRAMES = 40;

/**
 * Passes each call of a built-in function to `handle`, if the browser has that function. The wrapper is a proxy, so it
 * keeps the function's name and length.
 * @param {any} owner
 * @param {string} name
 * @param {(callOriginal: (args: unknown[]) => any, args: any[]) => unknown} handle
 * @returns {() => void} Restores the function.
 */
export function intercept(owner, name, handle) {
  const original = owner?.[name];
  if (typeof original !== 'function') return () => {};
  let isActive = true;
  const wrapper = new Proxy(original, {
    apply(_, self, args) {
      const callOriginal = (/** @type {unknown[]} */ args) => Reflect.apply(original, self, args);
      return isActive ? handle(callOriginal, args) : callOriginal(args);
    },
  });
  Reflect.set(owner, name, wrapper);
  return () => {
    // If other code has wrapped our wrapper since, ours has to stay, and only passes calls on.
    isActive = false;
    if (owner[name] === wrapper) Reflect.set(owner, name, original);
  };
}

/**
 * Notices when code reads or assigns a property that an interface such as `Navigator` doesn't have. The search for such
 * a property goes up the prototype chain, so a proxy in that chain sees it, and the property stays missing.
 * @param {Function} Interface
 * @param {ProxyHandler<object>} traps
 * @returns {() => void} Removes the proxy.
 */
export function trapMissingProperties({ prototype }, traps) {
  const parent = Object.getPrototypeOf(prototype);
  Object.setPrototypeOf(prototype, new Proxy(Object.create(parent), traps));
  return () => void Object.setPrototypeOf(prototype, parent);
}

/**
 * Captures the stack from the caller of `boundary` outwards. That leaves out our own frames, which would pass for the
 * app's when the panel is bundled with it. V8's default of ten frames often ends inside a library, so it is raised.
 * @param {Function} boundary
 * @returns {{ stack?: string }}
 */
export function captureStack(boundary) {
  const limit = Error.stackTraceLimit;
  Error.stackTraceLimit = STACK_FRAMES;
  const captured = {};
  Error.captureStackTrace?.(captured, boundary);
  Error.stackTraceLimit = limit;
  return captured;
}
