import js from '@eslint/js';
import typescript from 'typescript-eslint';

// A folder may import only from those before it.
const pipeline = ['format', 'language', 'model', 'engines', 'stats', 'run', 'study', 'report', 'cli'];
const touchesNode = ['run', 'cli'];
const fileReader = 'src/format/files.ts';

function importsOf(folder, mayUseNode) {
  const later = pipeline.slice(pipeline.indexOf(folder) + 1);
  const patterns = [
    {
      regex: `^(\\.\\./)+(${[...later, 'index'].join('|')})(/|\\.js$)`,
      message: `Imports point one way: ${pipeline.join(' <- ')}.`,
    },
  ];
  if (!mayUseNode) patterns.push({ regex: '^node:', message: 'This folder must run in a browser too.' });
  return { 'no-restricted-imports': ['error', { patterns }] };
}

export default typescript.config(
  { ignores: ['dist', 'reports'] },
  js.configs.recommended,
  typescript.configs.recommended,
  { rules: { 'no-undef': 'off', eqeqeq: 'error' } },
  {
    files: ['src/**/*.ts'],
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
    },
  },
  { files: ['**/*.cjs'], rules: { '@typescript-eslint/no-require-imports': 'off' } },
  pipeline.map((folder) => ({
    files: [`src/${folder}/**/*.ts`],
    rules: importsOf(folder, touchesNode.includes(folder)),
  })),
  { files: [fileReader], rules: importsOf('format', true) },
);
