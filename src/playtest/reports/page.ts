import { pageDocument } from '../../pages/document.ts';
import type { Image } from '../../shape/scale-images.ts';
import { render } from './templates.ts';

const dataUrl = ({ mimeType, data }: Image): string => `data:${mimeType};base64,${data}`;

/**
 * A report as one file that fetches nothing, so it opens straight from a CI artifact. It reads without its script too.
 * The template gets `data`, and `dataUrl` for pictures. pages/browser/report.css has the classes.
 */
export function reportPage(title: string, template: string, data: object, style?: string): string {
  return pageDocument('report', {
    title: render('<%= it.title %>', { title }),
    body: `<main>\n${render(template, { ...data, dataUrl })}</main>`,
    style,
    allowed: 'img-src data:',
  }).html;
}
