import assert from 'node:assert/strict';
import { test } from 'node:test';
import { parse } from './parser.js';

test('reads keys and values', () => {
  assert.deepEqual(parse('name=demo\nmode=fast\n'), { name: 'demo', mode: 'fast' });
});

test('refuses a line without a key', () => {
  assert.throws(() => parse('just words'), SyntaxError);
});
