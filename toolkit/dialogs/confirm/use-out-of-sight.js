'use client';
/** @import { RefObject } from 'react' */
import { useLayoutEffect, useState } from 'react';

/**
 * @typedef {object} OutOfSight
 * @property {boolean} isBelow False once the area is scrolled to its end, when what is out of sight lies above.
 * @property {number} count How many values.
 * @property {string[]} names The fields that they belong to.
 */

/**
 * @param {HTMLElement} area
 * @returns {OutOfSight | null}
 */
function findOutOfSight(area) {
  // Sizes are rounded, so a pixel or two means nothing.
  const overflow = area.scrollHeight - area.clientHeight;
  if (overflow <= 2) return null;
  const isBelow = overflow - area.scrollTop > 2;
  const { top, bottom } = area.getBoundingClientRect();
  const rows = [...area.querySelectorAll('[data-field]')].filter((row) => {
    const box = row.getBoundingClientRect();
    return isBelow ? box.bottom > bottom + 2 : box.top < top - 2;
  });
  return {
    isBelow,
    count: rows.reduce((sum, row) => sum + Number(row.getAttribute('data-count') ?? 1), 0),
    names: [...new Set(rows.flatMap((row) => row.getAttribute('data-field') || []))],
  };
}

/**
 * Tells which rows of a scrolling area are out of sight, and whether its end has ever been in view.
 * Call it after the effect that opens the dialog, since a closed dialog has no size.
 * @param {RefObject<HTMLElement | null>} ref The area. Its one child holds the content.
 */
export function useOutOfSight(ref) {
  const [outOfSight, setOutOfSight] = useState(/** @type {OutOfSight | null} */ (null));
  const [hasSeenEnd, setHasSeenEnd] = useState(false);

  useLayoutEffect(() => {
    const area = ref.current;
    if (!area) return;
    const measure = () => {
      const found = findOutOfSight(area);
      setOutOfSight(found);
      if (!found?.isBelow) setHasSeenEnd(true);
    };
    measure();
    area.addEventListener('scroll', measure);
    // jsdom, in which apps run their tests, has no ResizeObserver.
    const observer = globalThis.ResizeObserver && new ResizeObserver(measure);
    for (const element of [area, ...area.children]) observer?.observe(element);
    return () => {
      area.removeEventListener('scroll', measure);
      observer?.disconnect();
    };
  }, [ref]);

  function scrollOn() {
    const area = ref.current;
    area?.scrollBy(0, area.clientHeight * (outOfSight?.isBelow ? 0.85 : -0.85));
  }

  return { outOfSight, hasSeenEnd, scrollOn };
}
