# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
from __future__ import annotations


class ModuleDocFragment:
    DOCUMENTATION = """
options:
  kubeconfig:
    description:
      - A kubeconfig on the controller, as a path or a dictionary.
      - Default is E(K8S_AUTH_KUBECONFIG), then E(KUBECONFIG), then C(~/.kube/config).
    type: raw
  context:
    description: The kubeconfig's context to use. Default is E(K8S_AUTH_CONTEXT), then the current one.
    type: str
  host:
    description: The API server's URL. Default is E(K8S_AUTH_HOST).
    type: str
  api_key:
    description: A bearer token. Default is E(K8S_AUTH_API_KEY).
    type: str
  username:
    description: The user for HTTP basic authentication. Default is E(K8S_AUTH_USERNAME).
    type: str
  password:
    description: The password for HTTP basic authentication. Default is E(K8S_AUTH_PASSWORD).
    type: str
  validate_certs:
    description: Whether to check the API server's certificate. Default is E(K8S_AUTH_VERIFY_SSL), then true.
    type: bool
    aliases: [verify_ssl]
  ca_cert:
    description: The file of CAs that sign the API server's certificate. Default is E(K8S_AUTH_SSL_CA_CERT).
    type: path
    aliases: [ssl_ca_cert]
  client_cert:
    description: The client certificate's file. Default is E(K8S_AUTH_CERT_FILE).
    type: path
    aliases: [cert_file]
  client_key:
    description: The client key's file. Default is E(K8S_AUTH_KEY_FILE).
    type: path
    aliases: [key_file]
  proxy:
    description: An HTTP proxy's URL. Default is E(K8S_AUTH_PROXY), then the kubeconfig's, then E(HTTPS_PROXY).
    type: str
  no_proxy:
    description: Hosts, domains and ranges that are reached directly, comma-separated. Default is E(K8S_AUTH_NO_PROXY).
    type: str
  proxy_headers:
    description: Headers for the proxy. Each defaults to C(K8S_AUTH_PROXY_HEADERS_) and its name in capitals.
    type: dict
    suboptions:
      proxy_basic_auth:
        description: C(user:password) for the Proxy-Authorization header.
        type: str
      basic_auth:
        description: C(user:password) for the Authorization header.
        type: str
      user_agent:
        description: The User-Agent header.
        type: str
  persist_config:
    description: Whether a refreshed OIDC token is saved to the kubeconfig. Default is E(K8S_AUTH_PERSIST_CONFIG).
    type: bool
  impersonate_user:
    description: A user to act as. Default is E(K8S_AUTH_IMPERSONATE_USER).
    type: str
  impersonate_groups:
    description: Groups to act as. Default is E(K8S_AUTH_IMPERSONATE_GROUPS), comma-separated.
    type: list
    elements: str
"""
