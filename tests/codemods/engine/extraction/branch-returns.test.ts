import { expect, test } from 'vitest';
import { code } from '../../../support/codemod.js';
import { extract } from './support.js';

const helperOf = (marked) => extract(marked).split('\nfunction run')[0];

test('a ladder returns from each arm', () => {
  const marked = code`
    function run(size) {
      «let label;
      if (size > 9) {
        label = 'large';
      } else if (size < 0) {
        throw new RangeError();
      } else {
        label = 'small';
      }»
      show(label);
    }`;
  expect(helperOf(marked)).toBe(code`
    function work(size) {
      if (size > 9) {
        return 'large';
      } else if (size < 0) {
        throw new RangeError();
      } else {
        return 'small';
      }
    }`);
});

test('a switch loses its breaks, and a declaration further up', () => {
  const marked = code`
    function run(kind) {
      let fee;
      log(kind);
      «switch (kind) {
        case 'post':
        case 'courier':
          fee = 5;
          break;
        default:
          fee = 0;
      }»
      show(fee);
    }`;
  expect(helperOf(marked)).toBe(code`
    function work(kind) {
      switch (kind) {
        case 'post':
        case 'courier':
          return 5;
        default:
          return 0;
      }
    }`);
});

test.each([
  ['a path that assigns nothing', 'if (a) {\n    x = 1;\n  }'],
  ['a read of the variable', 'if (a) {\n    x = 1;\n  } else {\n    x = [x];\n  }'],
  ['a case that falls through', 'switch (a) {\n    case 1:\n      x = 1;\n    default:\n      x = 2;\n  }'],
  ['an earlier break', 'switch (a) {\n    default:\n      if (a.b) break;\n      x = 2;\n  }'],
  ['a finally that reads it', 'try {\n    x = a();\n  } finally {\n    show(x);\n  }'],
  ['a function that it names', 'if (a) {\n    x = () => 1;\n  } else {\n    x = a;\n  }'],
])('the variable stays for %s', (_, statement) => {
  expect(helperOf(`function run(a) {\n  «let x;\n  ${statement}»\n  show(x);\n}\n`)).toMatch(
    /return x;\n\}\n$/,
  );
});
