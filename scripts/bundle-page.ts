import { build, type Metafile } from 'esbuild';

const PAGES = {
  viewer: ['src/viewer/page/main.tsx', 'src/viewer/page/page.css'],
  report: ['src/pages/browser/report.tsx', 'src/pages/browser/report.css'],
};

/** The script and the style of each page, which src/pages/document.ts puts into one document. */
export async function bundlePage(root: string): Promise<Metafile> {
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints: Object.entries(PAGES).flatMap(([out, paths]) => paths.map((path) => ({ in: path, out }))),
    tsconfig: 'src/viewer/page/tsconfig.json',
    outdir: 'dist/pages',
    bundle: true,
    format: 'esm',
    target: 'es2023',
    minify: true,
    metafile: true,
    logLevel: 'warning',
  });
  return metafile;
}
