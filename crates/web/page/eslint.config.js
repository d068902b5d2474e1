import js from '@eslint/js';
import hooks from 'eslint-plugin-react-hooks';
import ts from 'typescript-eslint';

const ROUTE = String.raw`/^\u002F(api|internal)\u002F/`;

export default ts.config(
  { ignores: ['test-results', 'src/api/types.ts'] },
  js.configs.recommended,
  ts.configs.recommended,
  {
    files: ['src/**/*.{ts,tsx}'],
    extends: [ts.configs.strictTypeChecked, hooks.configs['recommended-latest']],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/explicit-module-boundary-types': 'error',
      '@typescript-eslint/no-confusing-void-expression': [
        'error',
        { ignoreArrowShorthand: true, ignoreVoidReturningFunctions: true },
      ],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    },
  },
  // Screens reach the application through the Backend alone, and the entry point chooses which.
  {
    files: ['src/**/*.{ts,tsx}'],
    ignores: ['src/http/**', 'src/site/**', 'src/workers/**', 'src/*main.ts'],
    rules: {
      'no-restricted-globals': ['error', 'fetch', 'WebSocket', 'XMLHttpRequest', 'EventSource', 'Worker'],
      'no-restricted-imports': ['error', { patterns: ['**/http/*', '**/site/*'] }],
      'no-restricted-syntax': [
        'error',
        {
          selector: `:matches(Literal[value=${ROUTE}], TemplateElement[value.raw=${ROUTE}])`,
          message: 'Only src/http knows the routes: add a method to Backend.',
        },
      ],
    },
  },
);
