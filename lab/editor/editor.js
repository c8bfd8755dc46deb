import { isolateHistory } from '@codemirror/commands';
import { javascript } from '@codemirror/lang-javascript';
import { bracketMatching, indentOnInput, syntaxHighlighting } from '@codemirror/language';
import { Compartment, Transaction } from '@codemirror/state';
import { Decoration, EditorView, keymap, lineNumbers, placeholder } from '@codemirror/view';
import { classHighlighter } from '@lezer/highlight';
import { minimalSetup } from 'codemirror';
import { useEffect, useEffectEvent, useImperativeHandle, useRef } from 'react';
import { html } from '../../common/ui/html.js';
import { useText } from '../../common/ui/language.js';
import { Stylesheet } from '../../common/ui/parts.js';
import { text } from './text.js';

/** @typedef {{ replace(source: string): void, showLine(line: number): void, focus(): void }} EditorHandle */

/** @typedef {{ line: number, kind: string, label: string }} Light */

/** Holds the extensions that depend on the language or on the props. */
const changing = new Compartment();

/** @param {readonly Light[]} lights */
const lightUp = (lights = []) =>
  EditorView.decorations.compute(['doc'], ({ doc }) => {
    const ranges = lights
      .filter(({ line }) => line <= doc.lines)
      .map(({ line, kind, label }) =>
        Decoration.line({ attributes: { 'data-lit': kind, 'data-label': label } }).range(doc.line(line).from),
      );
    return Decoration.set(ranges, true);
  });

/**
 * The code editor. It doesn't handle the Tab key, so a keyboard user can always leave it.
 * @param {object} props
 * @param {string} props.value
 * @param {readonly Light[]} [props.lights] The lines to mark, each with a label.
 * @param {(source: string) => void} props.onChange
 * @param {() => void} props.onSubmit
 * @param {import('react').Ref<EditorHandle>} props.ref
 */
export function Editor({ value, lights, onChange, onSubmit, ref }) {
  const t = useText(text);
  const slot = useRef(/** @type {HTMLElement | undefined} */ (undefined));
  const view = useRef(/** @type {EditorView | null} */ (null));
  const changed = useEffectEvent(onChange);
  const submitted = useEffectEvent(() => {
    onSubmit();
    return true;
  });

  useEffect(() => {
    const editor = new EditorView({
      parent: slot.current,
      extensions: [
        keymap.of([{ key: 'Mod-Enter', run: () => submitted() }]),
        minimalSetup,
        lineNumbers(),
        bracketMatching(),
        indentOnInput(),
        javascript({ typescript: true, jsx: true }),
        syntaxHighlighting(classHighlighter),
        EditorView.lineWrapping,
        EditorView.updateListener.of(({ transactions, state }) => {
          const isEdited = transactions.some((one) => one.docChanged && !one.annotation(Transaction.remote));
          if (isEdited) changed(state.doc.toString());
        }),
        changing.of([]),
      ],
    });
    view.current = editor;
    return () => editor.destroy();
  }, []);

  // This sets the first text. The value also changes when the same draft is edited in another tab or another editor.
  useEffect(() => {
    const doc = view.current?.state.doc;
    if (!doc || doc.toString() === value) return;
    const annotations = [Transaction.remote.of(true), Transaction.addToHistory.of(false)];
    view.current?.dispatch({ changes: { from: 0, to: doc.length, insert: value }, annotations });
  }, [value]);

  useEffect(() => {
    const attributes = EditorView.contentAttributes.of({ 'aria-label': t.label, tabindex: '0' });
    view.current?.dispatch({
      effects: changing.reconfigure([attributes, placeholder(t.placeholder), lightUp(lights)]),
    });
  }, [t, lights]);

  useImperativeHandle(ref, () => ({
    // The text is replaced by an edit of its own, so the user can undo just that.
    replace(insert) {
      const changes = { from: 0, to: view.current?.state.doc.length, insert };
      view.current?.dispatch({ changes, annotations: isolateHistory.of('full') });
    },
    focus: () => view.current?.focus(),
    showLine(line) {
      if (!view.current) return;
      const { doc } = view.current.state;
      const { from, to } = doc.line(Math.min(Math.max(1, line), doc.lines));
      const effects = EditorView.scrollIntoView(from, { y: 'center' });
      view.current.dispatch({ selection: { anchor: from, head: to }, effects });
      view.current.focus();
    },
  }));

  return html`<div className="editor" ref=${slot}>
    <${Stylesheet} url=${new URL('editor.css', import.meta.url)} />
    <${Stylesheet} url=${new URL('../source/source.css', import.meta.url)} />
  </div>`;
}
