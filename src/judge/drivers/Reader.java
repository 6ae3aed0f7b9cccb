
    /** The tokens on stdin, in lists that a line of "--" separates. */
    static List<List<String>> readLists() throws IOException {
        List<List<String>> lists = new ArrayList<>();
        lists.add(new ArrayList<>());
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = in.readLine()) != null; ) {
            for (StringTokenizer tokens = new StringTokenizer(line, " \t,"); tokens.hasMoreTokens(); ) {
                String token = tokens.nextToken();
                if (token.equals("--")) lists.add(new ArrayList<>());
                else lists.get(lists.size() - 1).add(token);
            }
        }
        return lists;
    }

    static int[] integers(List<String> tokens) {
        int[] values = new int[tokens.size()];
        for (int i = 0; i < values.length; i++) values[i] = Integer.parseInt(tokens.get(i));
        return values;
    }
