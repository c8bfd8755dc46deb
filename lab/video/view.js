/** @import { ViewProps } from '../lab.js' */
/** @import { Walkthrough } from './walkthrough.js' */
import { useEffect, useRef, useState } from 'react';
import { html } from '../../common/ui/html.js';
import { LANGUAGES, useLanguage, useText } from '../../common/ui/language.js';
import { Stylesheet } from '../../common/ui/parts.js';
import { hrefWith } from '../url.js';
import { text } from './text.js';
import { formatTime, startOf } from './walkthrough.js';

/** @param {string} name */
const inMedia = (name) => new URL(`../../media/${name}`, import.meta.url).href;

/** @type {Walkthrough} */
const chapters = await (await fetch(inMedia('walkthrough.json'))).json();

/** @param {ViewProps} props */
export function View({ active }) {
  const t = useText(text);
  const { language } = useLanguage();
  const video = useRef(/** @type {HTMLVideoElement | null} */ (null));
  const caption = useRef(/** @type {HTMLElement | null} */ (null));
  // The playback position is kept in this page's entry in the history, so Back returns to it.
  const [time, setTime] = useState(() => Number(history.state?.videoTime) || 0);
  const [startTime] = useState(time);
  const current = Math.max(
    0,
    chapters.findLastIndex((chapter) => startOf(chapter) <= time),
  );
  const cue = chapters[current]?.cues.findLast(({ start }) => start <= time);

  useEffect(() => {
    if (!active) video.current?.pause();
  }, [active]);

  // The picture has English captions of its own, and on a narrow screen they stand beneath it instead. So a track
  // starts out showing only for another language on a wide screen.
  useEffect(() => {
    const observer = new ResizeObserver(() => {
      const isWanted = language !== 'en' && !caption.current?.offsetHeight;
      for (const track of video.current?.textTracks ?? []) {
        track.mode = isWanted && track.language === language ? 'showing' : 'disabled';
      }
    });
    if (video.current) observer.observe(video.current);
    return () => observer.disconnect();
  }, [language]);

  /** @param {number} seconds */
  function playFrom(seconds) {
    if (!video.current) return;
    // At the very moment when a caption ends, Chromium still shows it, so this starts just after.
    video.current.currentTime = seconds + 0.01;
    setTime(seconds);
    // On a narrow screen the chapters are beneath the picture, and a late one is far from it.
    video.current.scrollIntoView({ block: 'nearest' });
    // `play()` rejects if the user pauses before playback starts, which isn't an error.
    video.current.play().catch(() => {});
  }
  const followPlayback = () => setTime(video.current?.currentTime ?? 0);
  const savePosition = () => history.replaceState({ videoTime: video.current?.currentTime }, '');

  return html`<section className="walkthrough" aria-labelledby="video-title">
    <${Stylesheet} url=${new URL('./view.css', import.meta.url)} />
    <video ref=${video} controls playsInline muted preload="metadata" src="${inMedia('walkthrough.mp4')}#t=${startTime}" aria-labelledby="video-title" onTimeUpdate=${followPlayback}>
      ${Object.entries(LANGUAGES).map(
        ([code, name]) =>
          html`<track key=${code} kind="captions" srcLang=${code} label=${name} src=${inMedia(`walkthrough.${code}.vtt`)} />`,
      )}
    </video>
    <p className="caption" ref=${caption}>${cue?.text[language]}</p>
    <div className="card">
      <h2 id="video-title" className="title">${t.title}</h2>
      <p className="muted">${t.intro}</p>
      <ol>
        ${chapters.map(
          (chapter, index) => html`<li key=${index} className="row" aria-current=${index === current || undefined}>
            <button type="button" onClick=${() => playFrom(startOf(chapter))}>
              <small>${formatTime(startOf(chapter))}</small> ${chapter.title[language]}
            </button>
            <a href=${hrefWith(chapter.tryThis.params) + chapter.tryThis.hash} onClick=${savePosition} aria-label="${t.tryThis}: ${chapter.title[language]}">${t.tryThis}</a>
          </li>`,
        )}
      </ol>
      <details>
        <summary>${t.transcript}</summary>
        ${chapters.map(
          ({ title, cues }, index) =>
            html`<p key=${index}><b>${title[language]}.</b> ${cues.map((cue) => cue.text[language]).join(' ')}</p>`,
        )}
      </details>
    </div>
  </section>`;
}
