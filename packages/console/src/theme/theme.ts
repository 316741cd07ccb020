import { createTheme, type CSSVariablesResolver } from '@mantine/core';

const chineseFonts = "'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC', 'WenQuanYi Micro Hei'";
const fontFamily = `'Inter Variable', ${chineseFonts}, system-ui, sans-serif`;

export const theme = createTheme({
  fontFamily,
  fontFamilyMonospace: `ui-monospace, 'SF Mono', Menlo, Consolas, 'DejaVu Sans Mono', ${chineseFonts}, monospace`,
  headings: {
    fontFamily,
    fontWeight: '620',
    sizes: {
      h1: { fontSize: '1.5rem', lineHeight: '1.3' },
      h2: { fontSize: '1rem', lineHeight: '1.4' },
      h3: { fontSize: '0.875rem', lineHeight: '1.4' },
      h4: { fontSize: '0.8125rem', lineHeight: '1.4' },
    },
  },
  // prettier-ignore
  colors: {
    water: ['#e4f4fb', '#c8e9f7', '#9bd8f1', '#67c6ec', '#3fb3e0', '#1d9ccd', '#1189b9', '#0a729c', '#085e81', '#064a66'],
    red: ['#fde9e7', '#fbd3cf', '#ffb5ae', '#ff9d94', '#f0776c', '#e45b4e', '#d9483b', '#c0301f', '#a32618', '#821d12'],
    dark: ['#e3eaf2', '#c3cfdc', '#9aabbf', '#7689a0', '#3a4a5e', '#253243', '#1b2736', '#141d29', '#101823', '#0c131c'],
  },
  primaryColor: 'water',
  primaryShade: 7,
  defaultRadius: 'md',
  cursorType: 'pointer',
  respectReducedMotion: true,
  components: {
    Text: { defaultProps: { size: 'sm' } },
    Anchor: { defaultProps: { inherit: true } },
    Paper: { defaultProps: { radius: 10 } },
    InputWrapper: { defaultProps: { inputWrapperOrder: ['label', 'input', 'error', 'description'] } },
    Tooltip: { defaultProps: { events: { hover: true, focus: true, touch: false }, fz: 'xs' } },
  },
});

const sharedVariables = {
  '--mantine-color-text': 'var(--text)',
  '--mantine-color-dimmed': 'var(--text-muted)',
  '--mantine-color-placeholder': 'light-dark(#66758a, #8fa0b5)',
  '--mantine-color-anchor': 'var(--accent)',
  '--mantine-color-error': 'light-dark(#ab2318, #ff9d94)',
  '--mantine-color-default-border': 'var(--line-strong)',
};

export const resolveVariables: CSSVariablesResolver = () => ({
  variables: {},
  light: sharedVariables,
  dark: sharedVariables,
});
