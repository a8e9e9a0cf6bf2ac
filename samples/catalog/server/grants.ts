// What each product grants. The App Store's other products are missing, which the catalog check finds.
export const grants: Record<string, string> = {
  "pro.monthly": "pro",
  "pro.yaerly": "pro",
};
