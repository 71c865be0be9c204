// Reads each bundled rulebook's YAML, and stores its tree for the loader.
import { mkdir, readdir, readFile } from 'node:fs/promises';
import writeFile from 'write-file-atomic';

export async function buildBooks() {
  const { Problems } = await import('../dist/format/problems.js');
  const { checkShape } = await import('../dist/format/shape.js');
  const { textOfTree } = await import('../dist/format/tree-text.js');
  const { readYaml } = await import('../dist/format/yaml.js');
  await mkdir('dist/rules', { recursive: true });
  for (const file of (await readdir('scenarios/rules')).filter((name) => name.endsWith('.yaml'))) {
    const name = `scenarios/rules/${file}`;
    const tree = readYaml({ name, text: await readFile(name, 'utf8') });
    const problems = new Problems();
    checkShape(tree, problems);
    problems.throwIfAny();
    await writeFile(`dist/rules/${file.replace('.yaml', '.json')}`, textOfTree(tree), { fsync: false });
  }
}
