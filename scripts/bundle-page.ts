import { build, type Metafile } from 'esbuild';

/** The viewer's page, which `gabs view` puts into one document. */
export async function bundlePage(root: string): Promise<Metafile> {
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints: ['src/viewer/page/main.tsx', 'src/viewer/page/page.css'].map((path) => ({
      in: path,
      out: 'page',
    })),
    outdir: 'dist/viewer',
    bundle: true,
    format: 'esm',
    target: 'es2023',
    minify: true,
    metafile: true,
    logLevel: 'warning',
  });
  return metafile;
}
