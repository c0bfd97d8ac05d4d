# Runs in front of each of the other scripts. Values arrive as one JSON object on standard input,
# and the answer leaves as one line of JSON. Both are ASCII, so the console's code page does not matter.
$ErrorActionPreference = 'Stop'
$ProgressPreference = 'SilentlyContinue'
$changes = New-Object System.Collections.ArrayList

function Write-Answer([hashtable]$Answer) {
    $Answer.changes = $changes.ToArray()
    $json = ConvertTo-Json -InputObject $Answer -Depth 8 -Compress
    [Console]::Out.WriteLine([regex]::Replace($json, '[^\x20-\x7e]', { '\u{0:x4}' -f [int][char]$args[0].Value }))
}

trap {
    $failure = @{ message = $_.Exception.Message; code = $_.Exception.Data['HnsCode'] }
    Write-Answer @{ error = $failure }
    exit 1
}

function Invoke-Hns([string]$Method, [string]$Path, [string]$Body = '') {
    if (-not ('Podnet.Hns' -as [type])) {
        Add-Type -Namespace Podnet -Name Hns -MemberDefinition @'
[DllImport("vmcompute.dll", CharSet = CharSet.Unicode, ExactSpelling = true)]
public static extern int HNSCall(string method, string path, string request, out string response);
'@
    }
    $text = ''
    $status = [Podnet.Hns]::HNSCall($Method, $Path, $Body, [ref]$text)
    $reply = if ($text) { ConvertFrom-Json -InputObject $text }
    if ($status -eq 0 -and $reply.Success) { return $reply.Output | Where-Object { $_ } }

    $problem = New-Object System.Exception "$Method ${Path}: $($reply.Error)"
    # HNS codes are unsigned and do not fit an Int32.
    $problem.Data['HnsCode'] = if ($reply.ErrorCode) { [long]$reply.ErrorCode } else { [long]$status }
    throw $problem
}

function Find-FirewallRule([string]$Name) {
    try { Get-NetFirewallRule -Name $Name }
    catch { if ($_.CategoryInfo.Category -ne 'ObjectNotFound') { throw } }
}

$values = ConvertFrom-Json -InputObject ([Console]::In.ReadToEnd())
