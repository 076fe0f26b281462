import { useEffect } from 'preact/hooks';
import { searchTerms } from '../search-terms.ts';

const MARKED = '.row b, .row span, .detail :is(h2, .name, .headline, pre)';
const MOST_MARKS = 2000;

/** A match may run over several nodes, as `kind: "steel"` does. */
function* rangesIn(element: Element, pattern: RegExp): Generator<Range> {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  let node = walker.nextNode() as Text;
  let before = 0;
  const pointAt = (index: number): [Text, number] => {
    while (index > before + node.length) {
      before += node.length;
      node = walker.nextNode() as Text;
    }
    return [node, index - before];
  };

  for (const { index, 0: found } of element.textContent.matchAll(pattern)) {
    const range = new Range();
    range.setStart(...pointAt(index));
    range.setEnd(...pointAt(index + found.length));
    yield range;
  }
}

/** Scrolls a long value to its first match. */
function reveal(range: Range): void {
  const box = range.endContainer.parentElement?.closest('.value');
  if (!box) return;
  const [found, around] = [range.getBoundingClientRect(), box.getBoundingClientRect()];
  if (found.top < around.top || found.bottom > around.bottom)
    box.scrollTop += found.top - around.top - around.height / 2;
}

/** Marks the words of the query wherever the page shows them. */
export function useMarks(query: string): void {
  useEffect(() => {
    const terms = searchTerms(query);
    if (terms.length === 0) return;
    const pattern = new RegExp(terms.join('|'), 'gi');
    const revealed = new WeakMap<Element, string>();

    function mark(): void {
      const marks = new Highlight();
      for (const element of document.querySelectorAll(MARKED))
        for (const range of rangesIn(element, pattern)) {
          if (marks.size >= MOST_MARKS) break;
          marks.add(range);
          if (revealed.get(element) !== element.textContent) reveal(range);
          revealed.set(element, element.textContent);
        }
      CSS.highlights.set('found', marks);
    }

    const observer = new MutationObserver(mark);
    observer.observe(document.body, { subtree: true, childList: true, characterData: true });
    mark();
    return () => {
      observer.disconnect();
      CSS.highlights.delete('found');
    };
  }, [query]);
}
