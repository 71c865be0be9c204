// Compiles src/ to dist/, file for file. The type declarations come from `tsc`.
import { build } from 'esbuild';
import { buildBooks } from './books.js';
import { buildCommand } from './command.js';
import { buildPage } from './page.js';
import { buildSchema } from './schema.js';
import { buildStudio } from './studio.js';

await build({
  entryPoints: ['src/**/*.ts'],
  outdir: 'dist',
  outbase: 'src',
  format: 'esm',
  target: 'node20',
});

await buildBooks();
await buildPage();
await buildCommand();
await buildSchema();
await buildStudio();
