import { defineText } from '../../i18n/define-text.ts';

export const auditText = defineText(
  {
    description: 'Who changed what and when, in every service. Secrets are never recorded.',
    search: 'An action, such as key or key.revoked',
    empty: 'Nothing has changed yet',
    actor: 'Who',
    system: 'Sluice',
    viaConsole: 'In the console',
    viaKey: (name: string) => `Key: ${name}`,
    action: 'Action',
    subject: 'Subject',
    changes: 'Changes',
    details: 'Details',
    requestId: 'Request ID',
  },
  {
    description: '记录各服务中谁在何时改动了什么，不含任何密钥。',
    search: '按操作筛选，如 key 或 key.revoked',
    empty: '还没有任何改动',
    actor: '操作人',
    system: '系统',
    viaConsole: '通过控制台',
    viaKey: (name) => `通过凭证 ${name}`,
    action: '操作类型',
    subject: '对象',
    changes: '变更内容',
    details: '详情',
    requestId: '请求 ID',
  },
);
