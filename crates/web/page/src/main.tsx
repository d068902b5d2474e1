import { render } from 'preact';

render(<h1>Avalanche chess</h1>, document.body);
