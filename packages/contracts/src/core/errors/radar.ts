import type { ErrorTable } from './definition.ts';

export const radarErrors = {
  invalid_url: {
    status: 400,
    en: 'This is not a public GitHub repository.',
    zh: '该地址不是公开的 GitHub 仓库。',
  },
  type_not_accepted: {
    status: 400,
    en: 'Registration takes no type. Use POST /api/v1/projects to publish a project.',
    zh: '登记仓库时不能指定 type。如需发布项目，请调用 POST /api/v1/projects。',
  },
  create_failed: {
    status: 502,
    en: 'The project could not be stored. The request is safe to repeat.',
    zh: '项目未能保存，可以重新发送该请求。',
  },
  github_unavailable: {
    status: 503,
    en: 'This server cannot read from GitHub at the moment.',
    zh: '服务器目前无法从 GitHub 读取数据。',
  },
} satisfies ErrorTable;
