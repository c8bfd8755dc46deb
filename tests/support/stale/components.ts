// Small components, each named for the way in which it offers a tool. The tool has that name in snake case.
// All of them get `count` and `items`, which change with each click.

export const STALE = `
  function MissingDependency({ items }) {
    useEffect(() => register('missing_dependency', async () => {
      return items.length; // The stale read.
    }), []);
  }
  function InALayoutEffect({ count }) {
    useLayoutEffect(() => register('in_a_layout_effect', () => ({ count })), []);
  }
  function OwnState({ count: given }) {
    const [count, setCount] = useState(0);
    useEffect(() => setCount(given), [given]);
    useEffect(() => register('own_state', () => setCount(count + 1)), []);
  }
  function ThroughProps(props) {
    useEffect(() => register('through_props', () => props.user.visits), []);
  }
  function AsAMethod({ count }) {
    useEffect(() => offer({ name: 'as_a_method', description: 'A tool.', async execute() { return count; } }), []);
  }
  function StaleHook({ count }) {
    useStaleWebMCPTool(tool('stale_hook', () => count));
  }
  function Callback({ count }) {
    useWebMCPTool(tool('callback', useCallback(() => count, [])));
  }
  function CallbackAsDependency({ count }) {
    const read = useCallback(() => count, []);
    useEffect(() => register('callback_as_dependency', read), [read]);
  }
  function CallbackLeftOut({ count }) {
    const read = useCallback(() => count, [count]);
    useEffect(() => register('callback_left_out', () => read()), []);
  }
  function MemoizedTool({ count }) {
    useWebMCPTool(useMemo(() => tool('memoized_tool', () => count), []));
  }
  function MemoizedData({ count }) {
    const summary = useMemo(() => ({ count }), []);
    useWebMCPTool(tool('memoized_data', () => summary));
  }
  function MemoizedNumber({ items }) {
    const total = useMemo(() => items.length * 10, []);
    useWebMCPTool(tool('memoized_number', () => total));
  }
  function ForgottenRef({ count }) {
    const read = useRef(() => count);
    useEffect(() => register('forgotten_ref', () => read.current()), []);
  }
  function RefSetOnce({ count }) {
    const latest = useRef();
    useEffect(() => { latest.current = count; }, []);
    useWebMCPTool(tool('ref_set_once', () => latest.current));
  }
  function FunctionSetOnce({ count }) {
    const read = useRef();
    useEffect(() => { read.current = () => count; }, []);
    useEffect(() => register('function_set_once', () => read.current()), []);
  }
  function RefSetInARender({ count }) {
    const read = useRef();
    read.current ??= () => count;
    useEffect(() => register('ref_set_in_a_render', () => read.current()), []);
  }
  function KeptInState({ count }) {
    const [kept] = useState(() => tool('kept_in_state', () => count));
    useWebMCPTool(kept);
  }
  const ReadContext = createContext();
  const reading = memo(() => { useWebMCPTool(tool('from_context', useContext(ReadContext).read)); });
  function FromContext({ count }) {
    const read = useCallback(() => count, []);
    const value = useMemo(() => ({ read }), [read]);
    return <ReadContext.Provider value={value}>{createElement(reading)}</ReadContext.Provider>;
  }
  const InMemo = memo(function InMemo({ count }) {
    useStaleWebMCPTool(tool('in_memo', () => count));
  });
  const InForwardRef = forwardRef(function InForwardRef({ count }, _ref) {
    useStaleWebMCPTool(tool('in_forward_ref', () => count));
  });
  const toolOfList = (name, list) => tool(name, () => list.map(String));
  function ByAHelper({ items }) {
    useEffect(() => offer(toolOfList('by_a_helper', items)), []);
  }
  const toolOfOptions = ({ name, amount }) => tool(name, () => amount);
  function NumberToAHelper({ count }) {
    useEffect(() => offer(toolOfOptions({ name: 'number_to_a_helper', amount: count })), []);
  }
  function DerivedForAHelper({ items }) {
    useEffect(() => offer(toolOfOptions({ name: 'derived_for_a_helper', amount: items.join() })), []);
  }
  function Derived({ items }) {
    useEffect(() => {
      const text = items.join(', ');
      return register('derived', () => text);
    }, []);
  }
  function InALoop({ count }) {
    const rows = [{ id: 'in_a_loop', count }];
    useEffect(() => {
      const undo = rows.map((row) => register(row.id, () => row.count));
      return () => undo.forEach((each) => each());
    }, []);
  }
  class Basket {
    constructor(items) { this.items = items; }
    list() { return this.items; }
  }
  function InAnInstance({ items }) {
    useEffect(() => {
      const basket = new Basket(items);
      return register('in_an_instance', () => basket.list());
    }, []);
  }
  function AfterAnAwait({ count }) {
    useEffect(() => {
      let undo;
      let isOver = false;
      (async () => {
        await (await fetch('/')).text();
        if (!isOver) undo = offer(toolOfOptions({ name: 'after_an_await', amount: count }));
      })();
      return () => { isOver = true; undo?.(); };
    }, []);
  }
  function InATimer({ items }) {
    useEffect(() => {
      const timer = setTimeout(() => offer(toolOfList('in_a_timer', items)));
      return () => clearTimeout(timer);
    }, []);
  }
  function Guarded({ count }) {
    const isDone = useRef(false);
    useEffect(() => {
      if (!isDone.current) register('guarded', () => count);
      isDone.current = true;
    }, [count]);
  }
  function NeverWithdrawn({ count }) {
    useEffect(() => void register('never_withdrawn', () => count), [count]);
  }
  function useCounterTool(name, value) {
    useEffect(() => register(name, () => value), []);
  }
  function InACustomHook({ count }) {
    useCounterTool('beside_it', 0);
    useCounterTool('in_a_custom_hook', count);
  }
  function useShared(table, name, handler) {
    useEffect(() => void table.set(name, handler), []);
  }
  const sharing = ({ table, count }) => {
    useShared(table, 'from_a_child', () => count);
    useShared(table, 'from_its_sibling', () => 'constant');
  };
  function FromAChild({ count }) {
    const [table] = useState(() => new Map());
    for (const name of ['from_a_child', 'from_its_sibling']) useEffect(() => register(name, () => table.get(name)()), []);
    return createElement(sharing, { table, count });
  }
  const exposing = forwardRef(({ count }, ref) => void React.useImperativeHandle(ref, () => ({ read: () => count }), []));
  function ThroughAHandle({ count }) {
    const child = useRef();
    useEffect(() => register('through_a_handle', () => child.current.read()), []);
    return createElement(exposing, { ref: child, count });
  }
  function UnderThePeer({ count }) {
    usePeer(tool('under_the_peer', useCallback(() => count, [])));
  }
  function UnderTheOtherPeer({ count }) {
    useOtherPeer(tool('under_the_other_peer', useCallback(() => count, [])));
  }
  function CallbackUnderTheToolkit({ count }) {
    useRegisterTool(spec('callback_under_the_toolkit', useCallback(() => count, [])));
  }
  function MemoUnderTheToolkit({ count }) {
    useRegisterTool(useMemo(() => spec('memo_under_the_toolkit', () => count), []));
  }`;

/** Tools that the components above offer besides their own, and that are right. */
export const FRESH_BESIDE_STALE = [
  'beside_it',
  'from_its_sibling',
  'unchanged_in_the_toolkit',
  'computed_in_the_toolkit',
  'writes_a_note',
];

export const FRESH = `
  function ContractHook({ count }) {
    useWebMCPTool(tool('contract_hook', () => count));
  }
  function EarlyReturn({ items }) {
    useWebMCPTool(tool('early_return', () => items));
    if (items.length < 5) return null;
    const last = items.at(-1);
    return items.map((item) => item === last);
  }
  function NaiveHook({ count }) {
    useNaiveWebMCPTool(tool('naive_hook', () => count));
  }
  function Peer({ count }) {
    usePeer(tool('peer', () => count));
  }
  function OtherPeer({ count }) {
    useOtherPeer(tool('other_peer', () => count));
  }
  function Toolkit({ count }) {
    useRegisterTool(spec('toolkit', () => count));
  }
  function AllDependencies({ count, items }) {
    useEffect(() => register('all_dependencies', () => [count, items]), [count, items]);
  }
  function Updater({ count }) {
    const [sum, setSum] = useState(0);
    const [, dispatch] = useReducer((total) => total + count, 0);
    useEffect(() => setSum(count), [count]);
    useEffect(() => register('updater', () => { setSum((sum) => sum + 1); dispatch(); }), []);
    return <i hidden onClick={() => sum} />;
  }
  function OnlyWords({ count, items }) {
    useEffect(() => {
      document.body.dataset.first = count + items.length;
      return register('only_words', (input) => ({ count: input.count, text: 'items' /* count */ }));
    }, []);
  }
  function Shadowed({ count }) {
    useEffect(() => {
      document.body.dataset.first = count;
      return register('shadowed', ({ count }) => count);
    }, []);
  }
  function AnotherMember({ user }) {
    const nameOf = (person) => person.name;
    useEffect(() => register('another_member', () => {
      const { id } = user;
      return user && [id, user.name, nameOf(user)];
    }), []);
  }
  function EqualCopies() {
    const options = { sizes: [1, 2], format: (size) => size + ' kg' };
    useEffect(() => register('equal_copies', () => options), []);
  }
  function ReadsARef({ count }) {
    const latest = useRef(count);
    useEffect(() => { latest.current = count; }, [count]);
    useEffect(() => register('reads_a_ref', () => latest.current), []);
  }
  function ThePreviousValue({ items }) {
    const history = useRef([]);
    useEffect(() => { document.body.dataset.first = items.length; }, []);
    useEffect(() => void history.current.push(items), [items]);
    useEffect(() => register('the_previous_value', () => history.current[0]), []);
  }
  function Resets({ items }) {
    useEffect(() => {
      document.body.dataset.first = items.length;
      return register('resets', () => NO_ITEMS);
    }, []);
  }
  const toolOfLimit = (name, limit) => tool(name, () => limit);
  function TheSameNumber({ count }) {
    useEffect(() => {
      document.body.dataset.first = count;
      return offer(toolOfLimit('the_same_number', 0));
    }, []);
  }
  const toolOfSettings = (name, { limit }) => tool(name, () => limit);
  function AnotherOption({ count }) {
    useEffect(() => offer(toolOfSettings('another_option', { limit: 5, label: 'From ' + count })), []);
  }
  function ListBehindARef({ count }) {
    const tools = [tool('list_behind_a_ref', () => count)];
    const latest = useRef(tools);
    useEffect(() => { latest.current = tools; });
    useEffect(() => {
      const undo = tools.map(({ name }) => register(name, () => latest.current.find((each) => each.name === name).execute()));
      return () => undo.forEach((each) => each());
    }, []);
  }
  function createCounter() {
    let value = 0;
    return { get: () => value, set: (next) => { value = next; } };
  }
  function OwnStore({ count }) {
    const store = useRef(createCounter()).current;
    useEffect(() => store.set(count + 7), [count]);
    useEffect(() => register('own_store', () => store.get()), []);
  }
  function Subscribes({ count }) {
    const [store] = useState(() => createStore(() => ({ count })));
    useEffect(() => store.setState({ count }), [count]);
    useEffect(() => {
      let latest = count;
      const undo = [store.subscribe((state) => { latest = state.count; }), register('subscribes', () => latest)];
      return () => undo.forEach((each) => each());
    }, []);
  }
  function HasAnId({ count }) {
    const id = useMemo(() => Math.random(), []);
    useWebMCPTool(tool('has_an_id', () => [count, id]));
  }
  const PRICES = Object.freeze({ seat: 10, bags: [5, 8] });
  function Literals() {
    const currency = 'EUR';
    useEffect(() => register('literals', () => [PRICES, currency]), []);
  }
  function UnchangedState({ user }) {
    const [cart] = useState([]);
    const theme = useContext(Theme);
    useWebMCPTool(tool('unchanged_state', () => [cart, theme, user.name]));
    useRegisterTool(spec('unchanged_in_the_toolkit', () => [cart, theme]));
  }
  const Theme = createContext('dark');
  function useFilterTool(id) {
    const [isOpen] = useState(true);
    useWebMCPTool(tool('unchanged_in_a_hook', () => [isOpen, id]));
  }
  function UnchangedInAHook({ user: { id } }) {
    useFilterTool(id);
  }
  function Computed({ items }) {
    const total = items.length * 7;
    useWebMCPTool(tool('computed', () => total));
    useRegisterTool(spec('computed_in_the_toolkit', () => total));
  }
  function ChangedEarlier({ count }) {
    const hasItems = count > 0;
    const latest = useRef();
    useEffect(() => { latest.current = hasItems; }, [hasItems]);
    useEffect(() => register('changed_earlier', () => [hasItems, latest.current]), [hasItems]);
  }
  function AssignedInTheRender({ count }) {
    const read = useRef();
    read.current = () => count * 3;
    const field = useRef();
    useEffect(() => register('assigned_in_the_render', () => [read.current(), field.current.value]), []);
    return <input ref={field} hidden />;
  }
  let saved = [];
  const basket = { read: () => saved, save(next) { saved = next; } };
  function HandWrittenStore({ items }) {
    useEffect(() => basket.save(items), [items]);
    useEffect(() => register('hand_written_store', () => basket.read()), []);
  }
  let notes = [];
  const notebook = { read: () => notes, write(note) { notes = [...notes, note]; } };
  function WrittenByATool() {
    useEffect(() => register('writes_a_note', () => notebook.write('note')), []);
    useEffect(() => register('written_by_a_tool', () => notebook.read()), []);
  }
  const useCount = create((set) => ({ count: 0, add: () => set((state) => ({ count: state.count + 1 })) }));
  function Zustand({ count }) {
    const state = useCount();
    useEffect(() => useCount.setState({ count }), [count]);
    useEffect(() => register('zustand', () => [state.add(), useCount.getState().count]), []);
  }`;

export const UNJUDGED = `
  const NeverRendersAgain = memo(function NeverRendersAgain({ count }) {
    useEffect(() => register('never_renders_again', () => count), []);
  }, () => true);
  function InitialValue({ items }) {
    const first = useRef(items);
    useEffect(() => register('initial_value', () => first.current), []);
  }
  function Instance({ count }) {
    const format = new Intl.NumberFormat('en', { minimumFractionDigits: count });
    useEffect(() => register('instance', () => format.format(1)), []);
  }
  function RefOfATotal({ items }) {
    const total = useRef(items.length * 10);
    useWebMCPTool(tool('ref_of_a_total', () => total.current));
  }
  function RefReadInTheRender({ count }) {
    const [page] = useState(0);
    const first = useRef(count).current;
    useWebMCPTool(tool('ref_read_in_the_render', () => [page, first]));
  }
  function RefThatStopped({ count }) {
    const latest = useRef(count);
    if (count < 2) latest.current = count;
    useWebMCPTool(tool('ref_that_stopped', () => latest.current));
  }
  const same = (value) => value;
  function Bound({ count }) {
    useEffect(() => register('bound', same.bind(null, count)), []);
  }
  let firstTotal;
  function ModuleVariable({ items }) {
    useEffect(() => { firstTotal = items.length * 10; }, []);
    useWebMCPTool(tool('module_variable', () => firstTotal));
  }
  let firstPage = 1;
  function EqualsAProp({ count }) {
    const [page] = useState(1);
    useEffect(() => { firstPage = count + 1; }, []);
    const copy = firstPage;
    useWebMCPTool(tool('equals_a_prop', () => [page, copy]));
  }
  const mirror = { total: 0 };
  const readMirror = () => mirror.total;
  function ModuleObject({ items }) {
    useEffect(() => { mirror.total = items.length * 10; }, []);
    useWebMCPTool(tool('module_object', () => readMirror()));
  }
  let savedText;
  const [readText, saveText] = [() => savedText, (text) => { savedText = text; }];
  function ThroughASetter({ items }) {
    useEffect(() => saveText(items.join()), []);
    useWebMCPTool(tool('through_a_setter', () => readText()));
  }
  let published;
  const [readPublished, setPublished] = [() => published, (next) => { published = next; }];
  const publish = (count) => setPublished(count * 10 + 41);
  function ThroughTwoCalls({ count }) {
    useEffect(() => publish(count), []);
    useWebMCPTool(tool('through_two_calls', () => readPublished()));
  }
  let fromStore;
  const [readFromStore, setFromStore] = [() => fromStore, (next) => { fromStore = next; }];
  function FromAStoreToAModule() {
    useEffect(() => setFromStore(copied.getState().count + 43), []);
    useWebMCPTool(tool('from_a_store_to_a_module', () => readFromStore()));
  }
  let priced;
  const [readPriced, setPriced] = [() => priced, (next) => { priced = next; }];
  function AfterAPromise({ count }) {
    useEffect(() => void Promise.resolve(count * 10 + 53).then(setPriced), []);
    useWebMCPTool(tool('after_a_promise', () => readPriced()));
  }
  let fromRef;
  const [readFromRef, setFromRef] = [() => fromRef, (next) => { fromRef = next; }];
  function RefAsDependency({ count }) {
    const latest = useRef();
    latest.current = count + 59;
    useEffect(() => setFromRef(latest.current), [latest]);
    useWebMCPTool(tool('ref_as_dependency', () => readFromRef()));
  }
  const offering = ({ name, value }) => void useWebMCPTool(tool(name, () => value));
  function MemoOfAParent({ count }) {
    return createElement(offering, { name: 'memo_of_a_parent', value: useMemo(() => ({ sum: count + 61 }), []).sum });
  }
  function RefOfAParent({ items }) {
    return createElement(offering, { name: 'ref_of_a_parent', value: useRef(items).current });
  }
  function RefInAnObject({ count }) {
    const view = { count, first: useRef(count + 67).current };
    useWebMCPTool(tool('ref_in_an_object', () => view));
  }
  function FallsBack({ count }) {
    const latest = useRef();
    latest.current = count;
    useEffect(() => register('falls_back', () => latest.current ?? count), []);
  }
  function FallsBackOnATool({ count }) {
    const given = tool('falls_back_on_a_tool', () => count);
    const latest = useRef();
    latest.current = [given];
    useEffect(() => register('falls_back_on_a_tool', () => (latest.current.find(Boolean) ?? given).execute()), []);
  }
  function KeptUpToDate({ count }) {
    const counter = useMemo(() => new Counter(count), []);
    useEffect(() => { counter.count = count; });
    useEffect(() => register('kept_up_to_date', () => counter.read()), []);
  }
  const totals = [];
  const lastTotal = () => totals.at(-1);
  function PushedOnce({ count }) {
    useEffect(() => void totals.push(count * 10 + 3), []);
    useWebMCPTool(tool('pushed_once', () => lastTotal()));
  }
  const service = new (class {
    #total;
    update(total) { this.#total = total; }
    read() { return this.#total; }
  })();
  function InAService({ count }) {
    useEffect(() => service.update(count * 10), []);
    useWebMCPTool(tool('in_a_service', () => service.read()));
  }
  const createCopy = () => create((set) => ({ copy: 0, put: (copy) => set({ copy }) }));
  const [useCopy, useActionCopy, useGetterCopy] = [createCopy(), createCopy(), createCopy()];
  function IntoAStore({ count }) {
    useEffect(() => useCopy.setState({ copy: count }), []);
    useWebMCPTool(tool('into_a_store', () => useCopy.getState().copy));
  }
  function ThroughAnAction({ count }) {
    const put = useActionCopy((state) => state.put);
    useEffect(() => put(count), []);
    useWebMCPTool(tool('through_an_action', () => useActionCopy.getState().copy));
  }
  function ActionFromAGetter({ count }) {
    useEffect(() => useGetterCopy.getState().put(count), []);
    useWebMCPTool(tool('action_from_a_getter', () => useGetterCopy.getState().copy));
  }
  class Counter {
    constructor(count) { this.count = count; }
    read() { return this.count; }
  }
  function InstanceInState({ count }) {
    const [counter] = useState(() => new Counter(count));
    useEffect(() => register('instance_in_state', () => counter.read()), []);
  }
  let byCallback;
  const readByCallback = () => byCallback;
  function ThroughACallback({ count }) {
    const save = useCallback(() => { byCallback = count + 47; }, []);
    useEffect(() => save(), [save]);
    useWebMCPTool(tool('through_a_callback', () => readByCallback()));
  }
  function InStorage({ count }) {
    useEffect(() => sessionStorage.setItem('count', count), []);
    useWebMCPTool(tool('in_storage', () => sessionStorage.getItem('count')));
  }
  function AssignedToStorage({ count }) {
    useEffect(() => { localStorage.count = count; }, []);
    useWebMCPTool(tool('assigned_to_storage', () => localStorage.count));
  }
  function BehindAGetter({ count }) {
    const [page] = useState(0);
    useEffect(() => {
      const view = { get count() { return count; } };
      return register('behind_a_getter', () => view.count);
    }, []);
    return page > 0 && <i />;
  }
  function Global({ count }) {
    useEffect(() => { window.firstCount = count; }, []);
    useWebMCPTool(tool('global', () => window.firstCount));
  }
  const copied = createStore(() => ({ count: 0 }));
  function CopyOfAStore({ count }) {
    useEffect(() => copied.setState({ count }), [count]);
    useEffect(() => {
      const { count: copy } = copied.getState();
      return register('copy_of_a_store', () => copy);
    }, []);
  }
  function CopyInARef() {
    const copy = useRef();
    useEffect(() => { copy.current = copied.getState().count; }, []);
    useRegisterTool(spec('copy_in_a_ref', () => copy.current));
  }
  const useTotal = (items) => useMemo(() => items.length, []);
  function MemoOfAHook({ items }) {
    const [page] = useState(0);
    const total = useTotal(items);
    useWebMCPTool(tool('memo_of_a_hook', () => [page, total]));
  }
  function BehindAnEvent({ count }) {
    useEffect(() => addEventListener('ask', (event) => { event.detail.count = count; }), []);
    useWebMCPTool(tool('behind_an_event', () => {
      const detail = {};
      dispatchEvent(new CustomEvent('ask', { detail }));
      return detail;
    }));
  }
  function OptionalEvent() {
    useWebMCPTool(tool('optional_event', () => window.dispatchEvent?.(new Event('ask'))));
  }
  const fire = globalThis.dispatchEvent?.bind(globalThis);
  function BoundEvent() {
    useWebMCPTool(tool('bound_event', () => fire(new Event('ask'))));
  }
  function BorrowedEvent() {
    useWebMCPTool(tool('borrowed_event', () => EventTarget.prototype.dispatchEvent.call(window, new Event('ask'))));
  }
  function Clicks() {
    useWebMCPTool(tool('clicks', () => document.querySelector('button').click()));
  }
  function OnlyAFlagChanged() {
    const [cart] = useState([]);
    const [isLoading, setIsLoading] = useState(true);
    useEffect(() => setIsLoading(false), []);
    useEffect(() => register('only_a_flag_changed', () => cart), []);
    return isLoading && <i />;
  }
  function OnlyOneChanged({ count }) {
    const [coupon] = useState('');
    const hasItems = count > 0;
    useWebMCPTool(tool('only_one_changed', useCallback(() => [hasItems, coupon], [hasItems])));
  }
  if (typeof document !== 'undefined') register('from_a_module', () => 1);`;

export const REASONS = {
  never_renders_again: 'one-render',
  initial_value: 'initial-value',
  instance: 'opaque',
  ref_of_a_total: 'initial-value',
  ref_read_in_the_render: 'unproven',
  ref_that_stopped: 'unproven',
  bound: 'unproven',
  module_variable: 'unproven',
  equals_a_prop: 'unproven',
  module_object: 'unproven',
  through_a_setter: 'unproven',
  through_two_calls: 'unproven',
  from_a_store_to_a_module: 'unproven',
  after_a_promise: 'unproven',
  ref_as_dependency: 'unproven',
  memo_of_a_parent: 'unproven',
  ref_of_a_parent: 'unproven',
  ref_in_an_object: 'unproven',
  falls_back: 'fallback',
  falls_back_on_a_tool: 'unproven',
  kept_up_to_date: 'unproven',
  pushed_once: 'unproven',
  in_a_service: 'unproven',
  into_a_store: 'unproven',
  through_an_action: 'unproven',
  action_from_a_getter: 'unproven',
  instance_in_state: 'unproven',
  through_a_callback: 'unproven',
  in_storage: 'unproven',
  assigned_to_storage: 'unproven',
  behind_a_getter: 'unproven',
  global: 'unproven',
  copy_of_a_store: 'unproven',
  copy_in_a_ref: 'unproven',
  memo_of_a_hook: 'unproven',
  behind_an_event: 'event',
  optional_event: 'event',
  bound_event: 'event',
  borrowed_event: 'event',
  clicks: 'event',
  only_a_flag_changed: 'unproven',
  only_one_changed: 'unproven',
  from_a_module: 'no-effect',
};

/** These need `LIBRARY_IMPORTS`, and to be inside `Libraries`. */
export const WITH_LIBRARIES = `
  const queryClient = new QueryClient();
  const store = configureStore({ reducer: (state = { count: 0 }, { count }) => (count ? { count } : state) });
  const libraries = (children) => (
    <MemoryRouter><QueryClientProvider client={queryClient}><Provider store={store}>{children}</Provider></QueryClientProvider></MemoryRouter>
  );
  function Navigates({ count }) {
    const navigate = useNavigate();
    useEffect(() => void navigate('/page' + count), [count]);
    useEffect(() => register('navigates', () => navigate('/cart')), []);
  }
  function NavigatesWithItsDependency() {
    const navigate = useNavigate();
    useEffect(() => register('navigates_with_its_dependency', () => navigate('/cart')), [navigate]);
  }
  function OldLocation() {
    const location = useLocation();
    useEffect(() => register('old_location', () => location.pathname), []);
  }
  function Mutates({ count }) {
    const mutation = useMutation({ mutationFn: async () => count });
    const client = useQueryClient();
    const save = (saving) => saving.mutate();
    useEffect(() => { if (count) mutation.mutate(); }, [count]);
    useEffect(() => register('mutates', () => [mutation.mutate(), save(mutation), client.invalidateQueries()]), []);
    return <i hidden>{mutation.status}</i>;
  }
  function Refetches({ count }) {
    const query = useQuery({ queryKey: ['count', count], queryFn: () => count, initialData: count });
    useEffect(() => register('refetches', () => query.refetch()), []);
    useEffect(() => register('old_query_data', () => query.data), []);
  }
  function Redux({ count }) {
    const [dispatch, reduxStore, selected] = [useDispatch(), useStore(), useSelector((state) => state.count)];
    useEffect(() => void dispatch({ type: 'set', count }), [count]);
    useEffect(() => register('redux', () => [dispatch({ type: 'other' }), reduxStore.getState().count]), []);
    useEffect(() => register('old_selection', () => selected), []);
  }`;

export const LIBRARY_IMPORTS = `
  import { configureStore } from '@reduxjs/toolkit';
  import { QueryClient, QueryClientProvider, useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
  import { Provider, useDispatch, useSelector, useStore } from 'react-redux';
  import { MemoryRouter, useLocation, useNavigate } from 'react-router';`;

export const LIBRARY_VERDICTS = {
  navigates: 'library',
  navigates_with_its_dependency: 'fresh',
  old_location: 'stale',
  mutates: 'fresh',
  refetches: 'fresh',
  old_query_data: 'stale',
  redux: 'fresh',
  old_selection: 'stale',
};

export const EFFECT_EVENT = `
  function EffectEvent({ count }) {
    const read = React.useEffectEvent(() => count);
    useEffect(() => register('effect_event', () => read()), []);
  }`;

const componentsIn = (source) => [...source.matchAll(/function ([A-Z]\w+)/g)].map(([, name]) => name);

/** `{ tool: verdict }` for each component in `source`. */
export const allAre = (verdict, source) =>
  Object.fromEntries(componentsIn(source).map((name) => [name.replace(/\B[A-Z]/g, '_$&').toLowerCase(), verdict]));

/** These tools are right, but read a value that never changed, and that the rule can't tell from an old copy. */
const UNPROVEN = [
  'beside_it',
  'from_its_sibling',
  'another_member',
  'equal_copies',
  'the_previous_value',
  'the_same_number',
  'another_option',
  'subscribes',
  'has_an_id',
];

export const EXPECTED = {
  ...allAre('stale', STALE),
  ...Object.fromEntries(FRESH_BESIDE_STALE.map((tool) => [tool, 'fresh'])),
  ...allAre('fresh', FRESH),
  ...Object.fromEntries(UNPROVEN.map((tool) => [tool, 'unproven'])),
  ...REASONS,
};

/** `offer` and `register` return what withdraws the tool. */
export const HELPERS = `
  const tool = (name, execute) => ({ name, description: 'A tool.', execute });
  const spec = (name, handler) => ({ name, description: 'A tool.', handler });
  function offer(definition) {
    const controller = new AbortController();
    document.modelContext.registerTool(definition, { signal: controller.signal }).catch(() => {});
    return () => controller.abort();
  }
  const register = (name, execute) => offer(tool(name, execute));`;

/** A bundler keeps some of what is imported and never used, and each scan would pay for that. */
const librariesFor = (source, lab) =>
  [
    ['usePeer', "import { useWebMCP as usePeer } from 'use-webmcp-tool';"],
    ['useOtherPeer', "import { useWebMCP as useOtherPeer } from 'usewebmcp';"],
    ['createStore', "import { create, createStore } from 'zustand';"],
    ['useRegisterTool', `import { useRegisterTool, WebMCPProvider } from '${lab}/toolkit/index.js';`],
  ].flatMap(([name, line]) => (source.includes(name) ? [line] : []));

/** A module whose default export renders each component in `source`. `lab` is the path to this package. */
export const appOf = (source, { lab = '.', imports = '', wrap = '' } = {}) => `
  import * as React from 'react';
  import { createContext, createElement, forwardRef, memo, useCallback, useContext, useEffect } from 'react';
  import { useLayoutEffect, useMemo, useReducer, useRef, useState } from 'react';
  import { useNaiveWebMCPTool, useStaleWebMCPTool, useWebMCPTool } from '${lab}/use-webmcp-tool.js';
  ${librariesFor(source, lab).join('\n')}
  ${imports}
  ${HELPERS}
  const NO_ITEMS = [];
  const Root = ${source.includes('useRegisterTool') ? 'WebMCPProvider' : 'React.Fragment'};
  ${source}
  export default function App() {
    const [items, setItems] = useState(NO_ITEMS);
    const props = { items, count: items.length, user: { id: 1, name: 'Ada', visits: items.length } };
    return (
      <Root>
        <button onClick={() => setItems([...items, 'item'])}>Count {items.length}</button>
        {${wrap}(<>${componentsIn(source)
          .map((name) => `<${name} {...props} />`)
          .join('')}</>)}
      </Root>
    );
  }`;

export const MOUNT = `
  import { createRoot } from 'react-dom/client';
  createRoot(document.getElementById('root')).render(<React.StrictMode><App /></React.StrictMode>);`;
