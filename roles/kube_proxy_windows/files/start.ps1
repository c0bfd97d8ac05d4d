# Starts kube-proxy in its HostProcess container, once Calico has made the network that it programs.
# Values come from the environment: NODENAME, and KUBE_PROXY_FLAGS, a JSON list.
$ErrorActionPreference = 'Stop'
$sandbox = $env:CONTAINER_SANDBOX_MOUNT_POINT.Replace('\', '/').TrimEnd('/')
Import-Module "$sandbox/kube-proxy/hns.psm1" -DisableNameChecking

function Wait-Until([string]$Message, [scriptblock]$Condition) {
    if (& $Condition) { return }
    Write-Output $Message
    while (-not (& $Condition)) { Start-Sleep -Seconds 1 }
}

# Two proxies on one node delete each other's load balancers.
Wait-Until 'kube-proxy already runs as a Windows service on this node; standing by until it stops.' {
    -not (Get-CimInstance -ClassName Win32_Service -Filter "Name = 'kube-proxy' AND State = 'Running'")
}
Wait-Until 'Waiting for HNS network Calico to be created.' { Get-HnsNetwork | Where-Object { $_.Name -eq 'Calico' } }
Wait-Until 'Waiting for HNS endpoint Calico_ep to be created.' { Get-HnsEndpoint | Where-Object { $_.Name -eq 'Calico_ep' } }
$endpoint = Get-HnsEndpoint | Where-Object { $_.Name -eq 'Calico_ep' } | Select-Object -First 1

# The cluster's kubeconfig names the token by its Linux path, which lies under the sandbox here.
$kubeconfig = "$sandbox/kube-proxy/kubeconfig.conf"
$text = Get-Content -LiteralPath "$sandbox/var/lib/kube-proxy/kubeconfig.conf" -Raw
Set-Content -LiteralPath $kubeconfig -Value $text.Replace('/var/run/secrets/', "$sandbox/var/run/secrets/") -Encoding Ascii

# kube-proxy does not take over the load balancers of an earlier process.
foreach ($list in Get-HnsPolicyList) { $null = $list | Remove-HnsPolicyList }

$flags = ConvertFrom-Json -InputObject $env:KUBE_PROXY_FLAGS
$flags = @("--hostname-override=$env:NODENAME", "--kubeconfig=$kubeconfig", "--source-vip=$($endpoint.IPAddress)") + $flags
$env:KUBE_NETWORK = 'Calico'
# kube-proxy logs to standard error, which must not count as a failure.
$ErrorActionPreference = 'Continue'
& "$sandbox/kube-proxy/kube-proxy.exe" @flags
if ($null -eq $LASTEXITCODE) { exit 1 }
exit $LASTEXITCODE
