// Compiles src/ to dist/, file for file. The type declarations come from `tsc`.
import { build } from 'esbuild';

await build({
  entryPoints: ['src/**/*.ts'],
  outdir: 'dist',
  outbase: 'src',
  format: 'esm',
  target: 'node20',
});
