// What a report gains by a script: a quick start, its filter, and the comparison of pictures.
import { render } from 'preact';
import { Comparison } from './comparison.tsx';

const all = <T extends HTMLElement>(selector: string, within: ParentNode = document): T[] => [
  ...within.querySelectorAll<T>(selector),
];

/** Building every entry's body at the start would take seconds in a large report. */
function buildBody(entry: HTMLDetailsElement): void {
  const text = entry.open && entry.querySelector(':scope > noscript');
  if (!text) return;
  text.outerHTML = text.textContent;

  for (const host of all('.compared', entry)) {
    const pictures = Object.fromEntries(all<HTMLImageElement>('img', host).map(({ alt, src }) => [alt, src]));
    host.replaceChildren();
    render(<Comparison pictures={pictures} />, host);
  }
}

function offerFilter(form: HTMLElement): void {
  const input = form.querySelector('input') as HTMLInputElement;
  const buttons = all<HTMLButtonElement>('button', form);
  const groups = all<HTMLDetailsElement>('.group').map((group) => ({
    group,
    wasOpen: group.open,
    entries: all('.entry', group).map((entry) => ({
      entry,
      text: entry.firstElementChild?.textContent?.toLowerCase() ?? '',
    })),
  }));
  let status = '';

  function filter(): void {
    const words = input.value.toLowerCase().split(/\s+/).filter(Boolean);
    for (const button of buttons) button.ariaPressed = String(button.value === status);
    for (const { group, wasOpen, entries } of groups) {
      for (const { entry, text } of entries) entry.hidden = !words.every((word) => text.includes(word));
      const count = entries.filter(({ entry }) => !entry.hidden).length;
      group.hidden = count === 0 || (status !== '' && !group.classList.contains(status));
      group.open = wasOpen || words.length > 0 || status !== '';
      (group.querySelector('.count') as HTMLElement).textContent =
        count < entries.length ? `${count} of ${entries.length}` : String(count);
    }
    for (const note of all('.no-match')) note.hidden = groups.some(({ group }) => !group.hidden);
  }

  input.addEventListener('input', filter);
  for (const button of buttons)
    button.addEventListener('click', () => {
      status = button.value;
      filter();
    });
  form.hidden = false;
}

for (const entry of all<HTMLDetailsElement>('.entry')) {
  entry.addEventListener('toggle', () => buildBody(entry));
  buildBody(entry);
}
for (const form of all('.filter')) offerFilter(form);
