/** Aliases that make a bundler use React 18.2, the oldest version that the package supports. */
export const REACT_18 = { react: 'react-18', 'react-dom': 'react-dom-18' };
