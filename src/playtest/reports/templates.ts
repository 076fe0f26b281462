import { Eta } from 'eta';
import { visibleText } from '../../shape/visible.ts';

/** Every `<%= %>` is escaped for XML and HTML, after its control characters are spelt out. */
const eta = new Eta({
  autoEscape: true,
  autoFilter: true,
  autoTrim: [false, 'nl'],
  filterFunction: (value) => visibleText(String(value)),
});

export const render = (template: string, data: object): string => eta.renderString(template, data);
