# Stand-ins for what Windows gives a PowerShell session: the C: and HKLM: drives, and a few cmdlets.
# They read the stand-in machine's folder. The script under test then runs as it was sent.
param([string]$Machine, [string]$Script)

$null = New-PSDrive -Name C -PSProvider FileSystem -Root "$Machine/C" -Scope Global
$null = New-PSDrive -Name HKLM -PSProvider FileSystem -Root "$Machine/HKLM" -Scope Global
$global:StandIn = $Machine
$env:ProgramFiles = 'C:\Program Files'

function Read-StandIn([string]$Path) { ConvertFrom-Json -InputObject ([IO.File]::ReadAllText($Path)) -DateKind String }

function Get-ItemProperty([string]$LiteralPath) { Read-StandIn (Convert-Path -LiteralPath $LiteralPath) }

function Get-NetIPAddress { (Read-StandIn "$StandIn/system.json").addresses }

function Get-CimInstance([string]$ClassName, [string]$Filter) {
    $system = Read-StandIn "$StandIn/system.json"
    switch ($ClassName) {
        Win32_OperatingSystem {
            $boot = [DateTimeOffset]::FromUnixTimeSeconds($system.boot).UtcDateTime
            [pscustomobject]@{ LastBootUpTime = $boot; BuildNumber = "$($system.build)" }
        }
        Win32_ComputerSystemProduct { [pscustomobject]@{ UUID = $system.uuid } }
        Win32_Service {
            $found = $system.services
            foreach ($term in [regex]::Matches($Filter, "(\w+) = '([^']*)'")) {
                $found = $found | Where-Object $term.Groups[1].Value -EQ $term.Groups[2].Value
            }
            $found
        }
        default { throw "Invalid class $ClassName" }
    }
}

function Get-NetFirewallRule {
    [CmdletBinding()] param([string]$Name)
    if ([IO.File]::Exists("$StandIn/firewall/$Name")) { return Read-StandIn "$StandIn/firewall/$Name" }
    Write-Error "No MSFT_NetFirewallRule objects found with property 'InstanceID' equal to '$Name'." -Category ObjectNotFound
}

function New-NetFirewallRule {
    [CmdletBinding()]
    param(
        [string]$Name, [Parameter(Mandatory)][string]$DisplayName, [ValidateSet('Inbound', 'Outbound')]$Direction,
        [ValidateSet('Allow', 'Block')]$Action, [ValidateSet('TCP', 'UDP')]$Protocol, [uint16]$LocalPort
    )
    if ([IO.File]::Exists("$StandIn/firewall/$Name")) { return Write-Error 'That rule exists.' -Category ResourceExists }
    [IO.File]::WriteAllText("$StandIn/firewall/$Name", (ConvertTo-Json $PSBoundParameters))
}

function Remove-NetFirewallRule([string]$Name) { Remove-Item -LiteralPath "$StandIn/firewall/$Name" }

$global:LASTEXITCODE = $null
& $Script
exit $LASTEXITCODE
