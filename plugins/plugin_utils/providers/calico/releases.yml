---
# What differs by Calico release. Checksums are the sha256 of manifests/<file> at upstream's tag.
# "kubernetes" is the range of minor versions that upstream tested; "operator" the operator's series or tag.
# "runs" is the Calico that a release's operator installs, where upstream shipped it with an earlier one.
minors:
  v3.26: {kubernetes: [24, 28], operator: v1.30}
  v3.27: {kubernetes: [27, 29], operator: v1.32}
  v3.28: {kubernetes: [27, 30], operator: v1.34}
  v3.29: {kubernetes: [29, 32], operator: v1.36}
  v3.30: {kubernetes: [31, 35], operator: v1.38}
  v3.31: {kubernetes: [32, 35], operator: v1.40}
  v3.32: {kubernetes: [34, 36], operator: v1.42}
# The first release to behave so.
since:
  operator_windows: v3.27.0
  windows_token_refresh: v3.27.3
  reconciles_pools: v3.28.0
  operator_sets_bpf: v3.28.0
  bpf_dual_stack: v3.28.0
  bpf_ipv6_and_host_ports: v3.27.0
  closes_pools: v3.29.0
  nftables: v3.29.0
  tiers: v3.29.0
  separate_crds: v3.30.0
  whisker: v3.30.0
  load_balancer_pools: v3.30.0
  images_on_quay: v3.30.4
  node_asks_cluster_dns: v3.30.0
  node_asks_host_dns: v3.30.4
  apiserver_in_calico_system: v3.31.0
  bpf_needs_kernel_5_10: v3.31.0
  bpf_healthz_port: v3.32.0
  plain_policy_names: v3.32.0
  own_policy_tier: v3.32.0
# Images calico/<name>:<release> that the operator runs for an Installation, and for each further resource.
images:
  linux: [node, cni, typha, kube-controllers, pod2daemon-flexvol, csi, node-driver-registrar]
  apiserver: [apiserver]
  native_apiserver: [webhooks]
  goldmane: [goldmane]
  whisker: [whisker, whisker-backend]
  operator_windows: [node-windows, cni-windows]
  manifest_windows: [windows]
releases:
  v3.26.0:
    operator: v1.30.0
    files:
      tigera-operator.yaml: 9d7513a65ebc5ba9b6bdf8f43060ccd23eb6751eb843ac158cff935181837cc4
      canal.yaml: f8eb6c303fda7d5a0edae78fab55c575f9114043300a3b89062e44acba31c4cd
      calico-windows-vxlan.yaml: 54f070a4d98bff14302532f6aefe94b29aa0dbba2396d579ba21ca95e93d7bb0
  v3.26.1:
    operator: v1.30.4
    files:
      tigera-operator.yaml: a9c79eb5472f62a9cad175012288cf121611980558ff825bb5093fab5ae33d46
      canal.yaml: c1b0d87ade4681ca52553c2d0ddb22d0269ad524af4e1f3359538483eddaa324
      calico-windows-vxlan.yaml: 6684bc9ff8597890fc2e944e1520d6a34f3cc9ff94f0487b229e51db30ec30f7
  v3.26.2:
    operator: v1.30.6
    runs: v3.26.1
    files:
      tigera-operator.yaml: c6834f8cbde6631992bd225ed5cc2443e32e6a6a66ec816e7faf7fe24cc27ae7
      canal.yaml: 8162c68d9fc291206103580d613776dfa8112408718876eb9a72829b3186f8ab
      calico-windows-vxlan.yaml: 1dee39d323534a8dd12784ea3f15aa0d0923bbabc64f1ce21512dac414b47ed9
  v3.26.3:
    operator: v1.30.7
    files:
      tigera-operator.yaml: 05de3c1a2d51ca11856d9a3dc5957f0fa2f23e39dd0d10ed30b4b9131a169929
      canal.yaml: eebff77062ff078e9dd49f056458866a8b803cabc8c59b8ffb3985d9a8617286
      calico-windows-vxlan.yaml: 25791cfa4e16cd27b8cef4ace80aa751d2b3b589be7ed374a4e3962c3773a9ce
  v3.26.4:
    operator: v1.30.9
    files:
      tigera-operator.yaml: 2dd020e7822ce55ed1ce111064f473efaacc421a5c1c884e7143256eaaa6b767
      canal.yaml: a23f18a9fd9a7f884caecbf1151cea90e2d62f7579c25c8cb7781ae27b18c45a
      calico-windows-vxlan.yaml: 9a711b3cee11ed026983847158a93fce06e95c093c507ebd4fa5b948e66b5426
  v3.26.5:
    operator: v1.30.11
    files:
      tigera-operator.yaml: 89fe91573b3703c761741dadf91ea49132a42f8b07cc6ff6fdf4d0a03b5e7593
      canal.yaml: 969cbc050ce6225a30f7c77176f85960cdfac94a5d44b38a241dd4c0d5c6ee96
      calico-windows-vxlan.yaml: 203519c633bc34acd535ec493fa3b8c55fa72090c35353cb87541c16344c52bd
  v3.27.0:
    operator: v1.32.3
    files:
      tigera-operator.yaml: e302e73474429a3dfd0f6d88edcb12b67ec48b54b4496f8d48682500aac1752f
      canal.yaml: cb151523f35084170494ff8dd20de5a62f049e10e44f27cc09ea34107c59187d
  v3.27.1:
    operator: v1.32.4
    runs: v3.27.0
    files:
      tigera-operator.yaml: 8639825ee2564c3998ff7c155e9604b568cf1d304c144ae55e040780034c11bd
      canal.yaml: e000a6e2107d2f8130b7435b75afac4f3d1799e947d122bc34a2cd473b999093
  v3.27.2:
    operator: v1.32.5
    files:
      tigera-operator.yaml: 4df6d82309b7d405da758f86e397f5653fb74f30ea4ca22796201034f84697d6
      canal.yaml: 51f61a43cddb4edba9fa1ee7da853a736eae0a93a41d8d475137eec9b5272e40
  v3.27.3:
    operator: v1.32.7
    files:
      tigera-operator.yaml: 5d90188857b98b7dd840dc2535b51cba9ced16237dadbda7a6bb9977a0143df3
      canal.yaml: 14b5f1c5f65968e620419f97005245f1a77af3c9e30a93c7ff9a5349efb0af23
  v3.27.4:
    operator: v1.32.10
    files:
      tigera-operator.yaml: 89f0fab9a0d80376b7089f2d6e436a5fcfb4801f1537b78a466e22f37b47c8d8
      canal.yaml: 5f780a10ef71683c2470f95599f9fc7b8773829038949e6ea4a1851e0aadebcc
  v3.27.5:
    operator: v1.32.12
    files:
      tigera-operator.yaml: 827178d5164c5c74bc0347c930d50ee3679cc404df5dbecc195d4b72521a3d64
      canal.yaml: 676b5fd4d47162d2d2a62013f44ba9029fc135473bf0287871ffce4407eb8944
  v3.28.0:
    operator: v1.34.0
    files:
      tigera-operator.yaml: 3171a5730e78aa90c5472d2df395056343cc9b05ae47ed5935cf3dd684b6ad17
      canal.yaml: bd00252547529391f9c6ca4c9a0f574492d743859f125fe6d959f3cb6ab3213e
  v3.28.1:
    operator: v1.34.3
    files:
      tigera-operator.yaml: 6281081448f411fbfc95661c75bcf51f461b56b8de230e3234366128f81888e2
      canal.yaml: 3301956a9c880a2d9617ba1a433d9b71cc0e8c0713f1f9a3b613f8802eae910c
  v3.28.2:
    operator: v1.34.5
    files:
      tigera-operator.yaml: 42507273d97fe9d71e5811cfe60ba275ff27627efb67a6dfd286ca5c3698290e
      canal.yaml: 198954e7d03cfe458c8b25b5d3ccb9df42eddf976e852ac45eabf32940b5e7bd
  v3.28.3:
    operator: v1.34.8
    files:
      tigera-operator.yaml: 32f5a8d4ef9bfa0f9e07c1387b5fc7af8861349d56086111e40b9b10492656ba
      canal.yaml: e607f48977acc2df86ed8e66be91b0e891a0fb68753b7652336d181f32a4236b
  v3.28.4:
    operator: v1.34.10
    files:
      tigera-operator.yaml: 5155d20162f6b96b7a442193573df0331ce8760bc2bf73f3074804d53bf1c45d
      canal.yaml: ab4c1c2862291e15a72959fb1f0a9fe67740e834f2e8f0b286574293acc97ebd
  v3.28.5:
    operator: v1.34.13
    files:
      tigera-operator.yaml: 69159fe3450ff0cf8b6db29e2b011a287ed5d8de341e81812c98aae69d3e51b5
      canal.yaml: f9061c2a1d969e076ad1284195cae930ced87bb5bf7bd74960755d9aa15416ef
  v3.29.0:
    operator: v1.36.0
    files:
      tigera-operator.yaml: 3c94375828be38a3120c3377a122c9a257b882a2a0a6ad92c734d9cb750bd47e
      canal.yaml: 119a2579e263f3ece93f0871988be6a4cb716c99b8ec347267ad40078b404a23
  v3.29.1:
    operator: v1.36.2
    files:
      tigera-operator.yaml: 1edc2f2b1acf50fa586c96839353d0e7247c603ee48e68f2a3e4354716de3730
      canal.yaml: 5dcef182fc6ed1ccb7a3ed3c5b08a463544208538a1f48e24edd4b7a69b6e87c
  v3.29.2:
    operator: v1.36.5
    files:
      tigera-operator.yaml: dd1aebc0ca9ba2c8ef0f2135040f9b8bd4dc4977a1322852abb30136ce77d2ac
      canal.yaml: 0f2722ede790d1088550cabf2129f190dfe3b50a49104727d379c3fa0849b597
  v3.29.3:
    operator: v1.36.7
    files:
      tigera-operator.yaml: 9a9b610ca61d12e4a9387c94cefa389dfd705e23f6a7be0e12d132ed25a9650d
      canal.yaml: 16775a130f4460a92a90043b7c57af080be0bca1093120e873f275a66b83aab2
  v3.29.4:
    operator: v1.36.9
    files:
      tigera-operator.yaml: 2b10158b9f55fae35ad616ac16fc1dc85d82695c3e5527911f7fdb609093cb25
      canal.yaml: c937ced9dec4429a2920268f4d2b41ccc92776c8279035d633c3612310f43803
  v3.29.5:
    operator: v1.36.12
    files:
      tigera-operator.yaml: 3363acbadd4e1b07a7359851383739117733574211ab09fbe6dafad6f57ca41c
      canal.yaml: 82c2d760cde56b50d3412d97af927e48046cf4f7f683955b8130d06bd40c67e8
  v3.29.6:
    operator: v1.36.14
    files:
      tigera-operator.yaml: 37c81660aace7a13533ee4d9292e1e17ad988c5ae91b69cc7322e977e645c39a
      canal.yaml: 73cfa58476b3f8b86fe9ae575a445576d5e2bfed16ae9960ff6707150a522b5c
  v3.29.7:
    operator: v1.36.16
    files:
      tigera-operator.yaml: a571ef21476c026618a7c7b092a3ab1744ec191e02492655d8c1468ac08f25f2
      canal.yaml: fafa137db23119bdb525924c23d09e476e538bd282df904d123ef117d0db8528
  v3.30.0:
    operator: v1.38.0
    files:
      tigera-operator.yaml: 4fcda71515ab358a94c4e81b12963e50899e8c6eaa757a9fb587d17c4799f7ab
      operator-crds.yaml: 3533fc7d5ca0bb5e595d2fe66965ad9199e72b4d213965f567a66b9fc5d712ba
      canal.yaml: 112d4dfc3028b2544642f87908841dc0956dcbf7c253ee0d2ae1ec33a8f69e17
  v3.30.1:
    operator: v1.38.1
    files:
      tigera-operator.yaml: 65fc29459f236af44b31bd409640534db20ff940192f6b9023c972a69041977f
      operator-crds.yaml: 5969b2393d9cab1212480ad08dd989023106373c23163441474e65ceb2bb734f
      canal.yaml: 765674a402aa6f853566b80aa7d9c9a9dc729fdb4d996dbdca9485d41ba15c1d
  v3.30.2:
    operator: v1.38.3
    files:
      tigera-operator.yaml: 47d48a4a4283f320ea4340724d1afae419fb23e734f5b641bec646c25c7b19b6
      operator-crds.yaml: 932f611753f7b245ca28fd7522937ffa4ba0365748bc1db0c4702877d428df8f
      canal.yaml: b6fcf1e524d81ce2a108d494fea28c4337fafc8ab8c417e0031d194560238b84
  v3.30.3:
    operator: v1.38.6
    files:
      tigera-operator.yaml: 06d2fec21cb7946c71e910086449e5a1e431e3898cf21e8c874c83ee864956b8
      operator-crds.yaml: fde094dbdfab65687542c8fbde1fd4168bb52657166ea84af75b22544dff1d2e
      canal.yaml: 0773fcb8e90c6db07190fd15d843b6a9e4235b27d79b8d7999259ec6669dc418
  v3.30.4:
    operator: v1.38.7
    files:
      tigera-operator.yaml: 399ce3b2d2f35ec9271c42fa0c0ca6feaa5493c6ca3b397dde5d8e617e7a3bca
      operator-crds.yaml: f52b229dd92abaa9fa5bf2be065d7631deb06a96faa1c074d3980576a7ed7092
      canal.yaml: ea8007d8f0b3068f944b31273ac4f48dc262d078033994a52e45b4d3a2739ffc
  v3.30.5:
    operator: v1.38.9
    files:
      tigera-operator.yaml: 276ddb0cfb9ae7208b03c3e1d5946da13dddf98e309c1b3fc97595614e441f14
      operator-crds.yaml: 3d7f703a47185bd50c83ac7bd443b278b07c911a2c3ff2770f0f8a04b2fc8b81
      canal.yaml: 03599e6fa5872cf34fea3fb6e491f9d6d842ce34a97603c1b3e5a7b41ce9846e
  v3.30.6:
    operator: v1.38.11
    files:
      tigera-operator.yaml: 52fe50e981a72173a590967b66c0d180d0b2d6582020f53e8f952ff4d12c5e7e
      operator-crds.yaml: 0851379274ed1bad7413cd61a4ac8a439c050f0f4e1ae83462ea8d834e78f463
      canal.yaml: ae6991f6e189740220f50622739ee51618430deeb59b96135db68760985f2e26
  v3.30.7:
    operator: v1.38.13
    files:
      tigera-operator.yaml: bcc9f89c1847ee5237c29c1b7e4a67c86296cb0139619093df6ca98ec14abf18
      operator-crds.yaml: 53b2e2791915809db8016b72d4ceac9d1dd529d053984eb203c06b94c6639ee3
      canal.yaml: 3adf274f6cc9bca9a00ebaa7da5a24a4894f1af1006c206e57a2f0eadf89f715
  v3.31.0:
    operator: v1.40.0
    files:
      tigera-operator.yaml: 8ded4500cfe6380832e140d7a36d46aafa6b7c6851466fb98c61c7ac1bf95792
      operator-crds.yaml: 2b2342a6d49e1ec7c43aaa2849e02254a208bdb2dafb4f117b1c6f833dae2234
      canal.yaml: 6b8fc10cd5735c44b6ba8ecab4dd7981134ad85fd1ec310def2735bde81e7f53
  v3.31.1:
    operator: v1.40.1
    files:
      tigera-operator.yaml: 85a0d32952592ec43bac13a4c45b62ae6774d045f60563ecf8a6d861767ed4f8
      operator-crds.yaml: a16bf72fd7bb8e69afd2bdb2fd3f75b64ffd111dcaafd41d720a45a1089c48e9
      canal.yaml: 0118aa02bfac90edfce16e9c07b6c6ede174ac7889f584e569320a2d7030857a
  v3.31.2:
    operator: v1.40.2
    files:
      tigera-operator.yaml: c0b05a7f074adb266695e4b7e1fe712e2dbccd26f26e3b84e81c4e895d9879bb
      operator-crds.yaml: a16bf72fd7bb8e69afd2bdb2fd3f75b64ffd111dcaafd41d720a45a1089c48e9
      canal.yaml: 39179409a4008e8a466ce415ec32a3a87c6762c9f07ef6bf98b5254bb9d440a1
  v3.31.3:
    operator: v1.40.3
    files:
      tigera-operator.yaml: 23d4b023fd862741b8c0fe068d27cecd18f27edda93ecc6b4433c7faeb2b940e
      operator-crds.yaml: d6193da8ce442328c1a14d3a3bb7ad89fcaceceac5fb293254095fbf736c2499
      canal.yaml: fdb56f24c988f773359b2b62bd6d65e96e03e5084b7ce14eaf59055e48fb9447
  v3.31.4:
    operator: v1.40.7
    files:
      tigera-operator.yaml: 44cbcccdfb9e05c5863247d61e7fd9cf83baf7dc2abacf0c04921d8080a863aa
      operator-crds.yaml: 7bb8ed6d44fd89c136b2361909c7d8f0461d162407328282ff3806c874af2d24
      canal.yaml: 3ebe0ebc05f0a7561b753ef6959003b76c70c4401276b6a8745a7fc2e8619385
  v3.31.5:
    operator: v1.40.8
    files:
      tigera-operator.yaml: 02e1d5fe06735a8cb6bd2e4716e10186ff4f7ead10390a72fdf44af5694a9b42
      operator-crds.yaml: 6cc851daf33f79497e095276fe448aed9e74b52a9ea8b4cb96dfb1e9b302b5e2
      canal.yaml: b422b49310a80375cc370b06ab315304b0afb3f05ac942fadef83e6fcb80b35f
  v3.31.6:
    operator: v1.40.13
    files:
      tigera-operator.yaml: 14689b5b61ad1fbea12c68f0d4367f51f24ad47a2bc453fadb7641fe07d8a438
      operator-crds.yaml: 6cc851daf33f79497e095276fe448aed9e74b52a9ea8b4cb96dfb1e9b302b5e2
      canal.yaml: e5cbf9d5ff690b9d5f2d2a33ef914d892dd99f60e3c11edd5d2aa5e2be85d28c
  v3.31.7:
    operator: v1.40.15
    files:
      tigera-operator.yaml: 092c10b3d0cb73617aca51367ca59755348f4647e6d2e63fa4e5b81266203214
      operator-crds.yaml: 380414d5756e9a1af29ddb1ad70cada07aa344ae7a2680ba7355248621f8adbf
      canal.yaml: f3320f85a4ee78893ad2b60f223a76b4ecc9ba4b0bbdfb2d501f01d69a3fdefb
  v3.32.0:
    operator: v1.42.0
    files:
      tigera-operator.yaml: e48fe027f8be3d9136a012a32450f1eabc4c5257c0b76083cd1ab32316637d47
      operator-crds.yaml: d9fe9189f1003ea80d93fb4776bfbadfffa42a470909cd2494a0003197cb1a9a
      canal.yaml: ce11bc78bbd6c776c96ef0346c11aed985427ddcf94945580973d306e91a4349
  v3.32.1:
    operator: v1.42.3
    files:
      tigera-operator.yaml: f18e073794207d372606bc3ea6f8fd73972f86d6828f4ba666dfe0d4aa8ab07f
      operator-crds.yaml: 192f8b2d934ef24b62e86b7e1a6e1762d1c8af26a916f78057bc13fa5ed60f71
      canal.yaml: aa58a7b245586a90d75d969b9184326f6218acea7e4951ce2931113cd8e91e39
