/**
 * A block of our own source: the line that holds `from`, through the line that closes it.
 * `mark` picks the lines to highlight, and `isCatchOff` strikes out a teaching hook's `catch`.
 * @typedef {{ file: string, from: string, mark?: string[], isCatchOff?: boolean }} Excerpt
 */

const HOOKS_FILE = 'use-webmcp-tool.js';
const FORMS_FILE = 'lab/extras/passenger-forms.js';
const BAGS_FILE = 'lab/extras/bags.js';
const CHECKOUT_FILE = 'lab/extras/checkout.js';

export const EXCERPTS = /** @satisfies {Record<string, Excerpt>} */ ({
  contract: { file: HOOKS_FILE, from: 'function useWebMCPTool(', mark: ['const contract =', '}, [contract'] },
  contractRef: { file: HOOKS_FILE, from: 'function useWebMCPTool(', mark: ['latest.current = ', 'latest.current.'] },
  naive: { file: HOOKS_FILE, from: 'function useNaiveWebMCPTool(', mark: ['}); //'] },
  stale: { file: HOOKS_FILE, from: 'function useStaleWebMCPTool(', mark: ['}, [modelContext]'] },
  catch: { file: HOOKS_FILE, from: 'function useWebMCPTool(', mark: ['.catch(', 'signal.aborted'], isCatchOff: true },
  inEffect: { file: HOOKS_FILE, from: 'async registerTool(', mark: ['(document, '] },
  closure: { file: 'cart-tools.js', from: 'function useClosureCartTools(', mark: ['(trip)'] },
  getState: { file: 'cart-tools.js', from: 'getCartItems: {', mark: ['getState()'] },
  described: { file: 'cart-tools.js', from: 'function useDescribedTool(', mark: ['const description ='] },
  stateInAnswer: { file: 'cart-tools.js', from: 'getCartItems: {', mark: ['description:', 'execute:'] },
  selectSeat: { file: 'cart/seat-map.js', from: 'useTool({', mark: ['execute:'] },
  quote: {
    file: 'fare-client.js',
    from: 'function quote(',
    mark: ['++lastId', 'TimeoutError', "'cancel'", '.delete('],
  },
  keptEntry: {
    file: 'lab/lessons/kept-entry.js',
    from: 'function listThenCall(',
    mark: ['.getTools(', '.executeTool('],
  },
  localBags: { file: BAGS_FILE, from: 'function useLocalState(', mark: ['setBags(bags'] },
  updaterBags: { file: BAGS_FILE, from: 'function useUpdater(', mark: ['setBags(('] },
  storeBags: { file: BAGS_FILE, from: 'function useBagStore(', mark: ['getState()'] },
  toolkitBags: { file: BAGS_FILE, from: 'function useToolkit(', mark: ['useRegisterTool('] },
  oneBag: { file: BAGS_FILE, from: 'useTool({', mark: ['setBags('] },
  plainPayment: { file: CHECKOUT_FILE, from: 'function usePlainPayment(', mark: ['subtotal()'] },
  toolkitPayment: {
    file: CHECKOUT_FILE,
    from: 'function useToolkitPayment(',
    mark: ['mutation:', 'confirmationSummary:'],
  },
  plainForm: { file: FORMS_FILE, from: 'function PlainForm(', mark: ['save(details)', 'toolname='] },
  formFields: { file: FORMS_FILE, from: 'function useDetails(', mark: ['const onTick', 'type="checkbox"'] },
  hookForm: { file: FORMS_FILE, from: 'function HookForm(', mark: ['useFormTool(', '<form '] },
  toolkitUse: { file: 'lab/toolkit-adapter.js', from: 'function useToolkitTool(', mark: ['useRegisterTool('] },
  toolkitSync: { file: 'toolkit/core/registry.js', from: 'function sync(', mark: ['.settle(', 'changed.forEach(tell'] },
});
